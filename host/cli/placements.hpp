// What `pair` and `bench` need to know about where their work runs.
#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <pairbatch/context.hpp>

#include "host/cli/messages.hpp"

namespace pairbatch::cli {

// The records that give every device one full launch.
inline std::size_t one_launch_each(const std::vector<Placement>& placements) {
  std::size_t records = 0;
  for (const Placement& placement : placements) {
    records += placement.batch;
  }
  return records;
}

// As in "cpu (clmul-avx2, 2 threads)".
inline std::string summarise(const std::vector<Placement>& placements) {
  std::vector<std::string> parts;
  for (const Placement& placement : placements) {
    const std::string threads =
        placement.threads == 0 ? "" : ", " + count_of(placement.threads, "thread", "threads");
    parts.push_back(fmt::format("{} ({}{})", placement.device, placement.engine, threads));
  }
  return fmt::to_string(fmt::join(parts, " and "));
}

}  // namespace pairbatch::cli
