#pragma once

#include <stdexcept>

#include "host/cli/commands.hpp"

namespace pairbatch::cli {

// An elliptic curve has only points, so any mix of its shapes is dd.
inline void require_possible_shape(const Arguments& arguments) {
  if (arguments.shape == "dd" || arguments.shape == "mixed") return;
  throw std::invalid_argument("the shape " + arguments.shape + " needs general divisors, and " +
                              arguments.curve + " has only points; use dd");
}

}  // namespace pairbatch::cli
