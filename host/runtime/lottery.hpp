#pragma once

#include <mutex>
#include <random>
#include <utility>
#include <vector>

namespace pairbatch {

// Picks the items that the reference recomputes. Threads may share it.
class Lottery {
 public:
  explicit Lottery(double rate) : wins_(rate) {}

  // Rising indices below the count. Each has the same chance, except that the first draw at a rate
  // above 0 always gives at least one.
  std::vector<std::size_t> draw(std::size_t count) {
    if (wins_.p() == 0 || count == 0) return {};
    const std::lock_guard lock(mutex_);
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < count; ++i) {
      if (wins_(random_)) chosen.push_back(i);
    }
    if (std::exchange(is_first_, false) && chosen.empty()) chosen.push_back(random_() % count);
    return chosen;
  }

 private:
  std::mutex mutex_;
  std::bernoulli_distribution wins_;
  std::mt19937_64 random_{std::random_device()()};
  bool is_first_ = true;
};

}  // namespace pairbatch
