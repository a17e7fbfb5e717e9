#pragma once

#include <vector>

#include "host/devices/common/device.hpp"
#include "host/runtime/program_cache.hpp"

namespace pairbatch {

// The ways in which a program can share each record among a card's threads or a vector's lanes, and
// the choice among them. Sharing finishes a small launch sooner, and wastes time in a large one.
class Packings {
 public:
  // It has the program as it is too, unless the variant is a packed one and some packing fits.
  Packings(const NamedProgram& named, const GroupLimits& limits, std::string_view variant);

  struct Packing {
    program::Program program;
    double latency;           // as latency_of gives it
    std::size_t full_launch;  // the records that keep the device busy
  };

  [[nodiscard]] const Packing& best_for(std::size_t count) const;

 private:
  void add_for_threads(const NamedProgram& named, const GroupLimits& limits,
                       const codegen::Variant& packed);

  bool has_lanes_;
  std::vector<Packing> all_;
};

}  // namespace pairbatch
