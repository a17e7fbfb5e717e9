#pragma once

#include <cstdint>
#include <memory>

#include "host/runtime/lottery.hpp"
#include "host/runtime/worker.hpp"

namespace pairbatch {

// Has the reference recompute a random sample of a launch. Known answers show that a kernel can
// be right; only this shows that it stays right under load. Threads may share it.
class SpotCheck {
 public:
  struct Sample {
    std::vector<std::size_t> lanes;     // rising
    std::vector<std::uint8_t> results;  // the reference's
    bool agrees = true;
  };

  SpotCheck(std::unique_ptr<Worker> reference, double rate);

  // Throws only if the reference fails.
  Sample examine(std::span<const std::uint8_t> records, std::span<const std::uint8_t> results);

 private:
  std::unique_ptr<Worker> reference_;
  Lottery lottery_;
};

}  // namespace pairbatch
