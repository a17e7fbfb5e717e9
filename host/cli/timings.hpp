#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <vector>

namespace pairbatch::cli {

// The times of repeated calls with the same number of records, shortest first.
struct Timings {
  std::size_t records = 0;
  std::vector<double> seconds;

  [[nodiscard]] double best() const { return seconds.front(); }
  [[nodiscard]] double median() const { return seconds[seconds.size() / 2]; }
  [[nodiscard]] double rate(double time) const { return static_cast<double>(records) / time; }
};

// Makes at least one call, whatever the budget in seconds.
template <class Call>
Timings time_calls(std::size_t records, double budget, const Call& call) {
  using Clock = std::chrono::steady_clock;
  const auto seconds_since = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  Timings timings{records};
  const Clock::time_point first = Clock::now();
  do {
    const Clock::time_point start = Clock::now();
    call();
    timings.seconds.push_back(seconds_since(start));
  } while (seconds_since(first) < budget);
  std::sort(timings.seconds.begin(), timings.seconds.end());
  return timings;
}

}  // namespace pairbatch::cli
