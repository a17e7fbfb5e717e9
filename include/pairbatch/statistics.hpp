// Counters since a Context was made. The structs may gain members.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace pairbatch {

struct DeviceStatistics {
  std::string device;
  std::uint64_t records = 0;
  double busy_seconds = 0;
  std::string retired_because = {};  // empty while it works

  // It was caught in a wrong value, so what it computed for calls that had ended may be wrong too.
  bool is_in_doubt = false;

  [[nodiscard]] double records_per_second() const {
    return records == 0 ? 0 : static_cast<double>(records) / busy_seconds;
  }
};

// One program of a plan, such as "hash". The names are for profiling, and may change.
struct StageStatistics {
  std::uint64_t calls = 0;
  std::uint64_t records = 0;
  double seconds = 0;  // from each launch to its end
};

struct Statistics {
  std::uint64_t records = 0;  // whose results were delivered; a claim or a sum is one
  std::uint64_t launches = 0;
  std::uint64_t checked = 0;  // records that the reference recomputed

  std::uint64_t launched_records = 0;  // counting again those that were redone
  std::uint64_t launch_capacity = 0;   // what the same launches could have held
  std::uint64_t riders = 0;            // records in the spare lanes of a costlier shape
  std::uint64_t redone = 0;            // records taken back from a launch that failed

  std::uint64_t refused = 0;    // requests that found the queue full
  std::uint64_t cancelled = 0;  // requests

  // From submission to launch, over launched_records.
  double total_wait_seconds = 0;
  double longest_wait_seconds = 0;

  // Across the bus, to and from devices other than the CPU.
  std::uint64_t downloads = 0;
  std::uint64_t downloaded_bytes = 0;
  std::uint64_t uploaded_bytes = 0;

  std::vector<DeviceStatistics> devices;
  std::map<std::string, StageStatistics> stages;

  // From 0 to 1.
  [[nodiscard]] double mean_fill() const {
    return launches == 0
               ? 0
               : static_cast<double>(launched_records) / static_cast<double>(launch_capacity);
  }
  [[nodiscard]] double mean_wait_seconds() const {
    return launches == 0 ? 0 : total_wait_seconds / static_cast<double>(launched_records);
  }
};

}  // namespace pairbatch
