// What `pair` and `bench` need to know about where their work runs.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <pairbatch/context.hpp>

#include "host/cli/messages.hpp"
#include "host/encoding/json_text.hpp"

namespace pairbatch::cli {

// The records that give every device one full launch.
inline std::size_t one_launch_each(const std::vector<Placement>& placements) {
  std::size_t records = 0;
  for (const Placement& placement : placements) {
    records += placement.batch;
  }
  return records;
}

inline std::string_view name_of(Timing timing) {
  constexpr std::array names = {"measured", "simulated", "emulated"};
  return names.at(static_cast<std::size_t>(timing));
}

// What holds for every program that the device runs on the curve.
inline json::Members members_of(const Placement& placement) {
  return {{"device", json::quote(placement.device)},
          {"description", json::quote(placement.description)},
          {"engine", json::quote(placement.engine)},
          {"threads", fmt::to_string(placement.threads)}};
}

// As in "cpu (clmul-avx2, 2 threads)" or "fpga-sim (serial-16, simulated)".
inline std::string summarise(const std::vector<Placement>& placements) {
  std::vector<std::string> parts;
  for (const Placement& placement : placements) {
    std::vector<std::string> details = {placement.engine};
    if (placement.threads > 0) details.push_back(count_of(placement.threads, "thread", "threads"));
    if (placement.timing != Timing::measured) details.emplace_back(name_of(placement.timing));
    parts.push_back(fmt::format("{} ({})", placement.device, fmt::join(details, ", ")));
  }
  return fmt::to_string(fmt::join(parts, " and "));
}

}  // namespace pairbatch::cli
