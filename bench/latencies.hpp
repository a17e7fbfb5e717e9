#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <random>
#include <thread>
#include <vector>

namespace pairbatch::bench {

inline double seconds_of(const std::function<void()>& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double percentile_in_ms(std::vector<double> seconds, std::size_t percent) {
  std::ranges::sort(seconds);
  return 1e3 * seconds.at(seconds.size() * percent / 100);
}

// Of calls that come one at a time, with pauses of random length so that they meet other work at
// every stage of it.
inline std::vector<double> times_of_lone_calls(std::size_t calls,
                                               const std::function<void()>& call) {
  std::minstd_rand random(calls);
  std::vector<double> seconds(calls);
  for (double& each : seconds) {
    std::this_thread::sleep_for(std::chrono::microseconds(5000 + random() % 10000));
    each = seconds_of(call);
  }
  return seconds;
}

}  // namespace pairbatch::bench
