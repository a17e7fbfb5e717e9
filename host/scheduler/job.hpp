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
  bool is_standby = false;  // used only once all the others are retired

  // For each shape: at first an estimate, and then a moving average of the launches.
  std::array<Duration, pairing::shape_count> wave_times = {};
  std::size_t device_number = 0;

  [[nodiscard]] Pace pace(pairing::Shape shape) const {
    const Capacity capacity = worker->capacity(shape);
    return {capacity.batch, capacity.wave, std::max(wave_times.at(index_of(shape)), Duration(1))};
  }

  void learn(pairing::Shape shape, std::size_t records, Duration took) {
    Duration& average = wave_times.at(index_of(shape));
    const Duration seen = took / static_cast<Duration::rep>(pace(shape).waves(records));
    // One stall must not count for much: a device that looks slow gets no launch to prove
    // otherwise.
    average = average == Duration(0) ? seen : (3 * average + std::min(seen, 3 * average)) / 4;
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
