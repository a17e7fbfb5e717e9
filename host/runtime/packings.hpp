#pragma once

#include <vector>

#include "host/devices/common/device.hpp"

namespace pairbatch {

// The ways in which a program can share each record among a device's threads, and the choice among
// them. More threads finish a small launch sooner, and waste some of their time in a large one.
class Packings {
 public:
  // It has the program as it is too, unless the variant is a packed one and some packing fits.
  Packings(const Field& field, const program::Program& program, const GroupLimits& limits,
           std::string_view variant);

  struct Packing {
    program::Program program;
    double latency;           // as latency_of gives it
    std::size_t full_launch;  // the records that keep the device busy

    [[nodiscard]] double time_for(std::size_t count) const {
      return latency * std::max(1.0, static_cast<double>(count) / static_cast<double>(full_launch));
    }
  };

  [[nodiscard]] const Packing& best_for(std::size_t count) const;

 private:
  std::vector<Packing> all_;
};

}  // namespace pairbatch
