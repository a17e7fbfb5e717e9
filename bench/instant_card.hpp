// A stand-in for an H100 that takes no time, to measure all that is not the card.
#pragma once

#include <memory>
#include <vector>

#include "host/devices/common/device.hpp"
#include "host/support/bytes.hpp"

namespace pairbatch::bench {

// A plan's course depends on what it downloads. So the card first computes a run on the CPU and
// records the downloads, and in later runs only passes the seals on and plays those back.
struct Tape {
  struct Launch {
    std::size_t records;
    std::size_t lanes;  // in a warp
    double latency;     // as latency_of gives it
  };

  void rewind() {
    is_recording = false;
    played = other_commands = waits = 0;
    launches.clear();
  }

  bool is_recording = false;
  std::vector<Bytes> downloads;
  std::size_t played = 0;

  // Since it was rewound.
  std::vector<Launch> launches;
  std::size_t other_commands = 0;
  std::size_t waits = 0;
};

// It is watched, as a card with a driver is. Only one plan may run at a time.
std::shared_ptr<Device> open_instant_card(const std::shared_ptr<Tape>& tape);

}  // namespace pairbatch::bench
