#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/runtime/spot_check.hpp"
#include "host/runtime/worker.hpp"
#include "host/scheduler/policy.hpp"

namespace pairbatch::scheduler {

// One device's part in a job. Workers with the same device name share that device's time.
struct Assignment {
  std::string device;
  std::unique_ptr<Worker> worker;

  // For each shape: at first an estimate or 0, and then moving averages of the launches.
  struct WaveTimes {
    Duration first{0};
    Duration further{0};
  };
  std::array<WaveTimes, pairing::shape_count> wave_times = {};
  std::size_t device_number = 0;

  void expect(Duration of_a_wave) { wave_times.fill({of_a_wave, of_a_wave}); }

  [[nodiscard]] Pace pace(pairing::Shape shape) const {
    const Capacity capacity = worker->capacity(shape);
    const auto [first, further] = wave_times.at(index_of(shape));
    const Duration wave_time = std::max(further, Duration(1));
    return {capacity.batch, capacity.wave, wave_time, std::max(first, Duration(1)) - wave_time};
  }

  void learn(pairing::Shape shape, std::size_t records, Duration took) {
    auto& [first, further] = wave_times.at(index_of(shape));
    const auto waves = static_cast<Duration::rep>(pace(shape).waves(records));
    // One stall must not count for much: a device that looks slow gets no launch to prove
    // otherwise.
    const auto note = [](Duration& average, Duration seen) {
      average = (3 * average + std::min(seen, 3 * average)) / 4;
    };
    if (first == Duration(0)) first = further = took / waves;
    if (waves == 1 || took < first) note(first, took);
    if (waves > 1) note(further, std::max((took - first) / (waves - 1), took / waves / 8));
  }
};

// Gives a record's shape. Without one, every record is dd.
using Classifier = std::function<pairing::Shape(const std::uint8_t* record)>;

// One plan, and all that can compute it. Its requests keep it alive.
struct Job {
  std::vector<Assignment> assignments;
  std::unique_ptr<SpotCheck> check;  // may be null
  Classifier classify;
  std::size_t number = 0;

  // Null if that device has no part in it.
  [[nodiscard]] Assignment* on(std::size_t device) {
    const auto found = std::ranges::find(assignments, device, &Assignment::device_number);
    return found == assignments.end() ? nullptr : &*found;
  }
};

}  // namespace pairbatch::scheduler
