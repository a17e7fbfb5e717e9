#pragma once

#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/catalogue.hpp>
#include <pairbatch/suite.hpp>

#include "host/cli/commands.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch::cli {

// With its scheme, group and tags filled in.
// Throws std::invalid_argument where the remedy is a flag, which the library could not name.
inline Suite suite_of(const Arguments& arguments) {
  const CurveInfo info = curve(arguments.curve);
  Suite suite = arguments.suite;
  suite.curve = info.name;
  const bool is_insecure = info.security == "broken" || info.security == "unassessed";
  const pairing::Curve& named = curve_named(info.name);
  const bool no_flag_helps = named.is_toy() || !named.has_signatures();
  if (is_insecure && !suite.allow_insecure && !no_flag_helps) {
    throw std::invalid_argument(
        fmt::format("{} is {}: {}; pass --allow-insecure to use it all the same, or use bls12-381",
                    info.name, info.security, info.security_note));
  }
  return with_tags(suite);
}

}  // namespace pairbatch::cli
