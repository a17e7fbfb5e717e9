#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace pairbatch::fake_cuda {

inline constexpr std::uint8_t garbage = 0xcd;
inline constexpr std::size_t largest_shared_memory = 227UL * 1024;

// Runs the threads of one block as coroutines, each as far as the next barrier, and in a new
// order after every barrier. Shared memory starts as garbage. Returns what went wrong, if anything.
std::string run_block(unsigned block, unsigned threads, std::size_t shared_bytes,
                      const std::function<void()>& kernel);

}  // namespace pairbatch::fake_cuda
