// Runs x86 code one instruction at a time on the real processor, which has the instructions that
// Valgrind lacks. Unlike Valgrind, it sees only what the given secrets make differ.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pairbatch::testing {

struct Traces {
  std::size_t instructions;  // in the first
  std::string difference;    // empty if all are alike
};

// Runs `work` once with each value in `secret`, each time in a copy of this process. Compares the
// instructions that run, the addresses that they touch, and the masks of those accesses.
Traces trace(std::span<std::uint8_t> secret, const std::vector<std::vector<std::uint8_t>>& values,
             const std::function<void()>& work);

}  // namespace pairbatch::testing
