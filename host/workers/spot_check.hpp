#pragma once

#include <cstdint>
#include <memory>
#include <random>

#include "host/workers/worker.hpp"

namespace pairbatch {

// Has the reference recompute a random sample of finished results. Known answers show that a
// kernel can be right; only this shows that it stays right under load.
class SpotCheck {
 public:
  SpotCheck(std::unique_ptr<Worker> reference, double rate);

  // Returns how many results were recomputed, and throws Error if any differs. Each record has
  // the same chance, except that a first batch always gives at least one.
  std::size_t examine(const Slice& finished);

 private:
  std::vector<std::size_t> choose(std::size_t count);

  std::unique_ptr<Worker> reference_;
  std::bernoulli_distribution is_chosen_;
  std::mt19937_64 random_{std::random_device()()};
  std::uint64_t records_seen_ = 0;
};

}  // namespace pairbatch
