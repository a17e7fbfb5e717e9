#pragma once

#include <algorithm>
#include <array>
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

// One pairing, stage or group operation on one curve, and all that can compute it.
struct Job {
  std::vector<Assignment> assignments;
  std::unique_ptr<SpotCheck> check;  // may be null
};

}  // namespace pairbatch::scheduler
