#pragma once

#include <algorithm>
#include <cstddef>

#include "kernels/gf2m/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch {

// A launch on CPU cores: whole groups, and long enough to hide the cost of waking a thread.
inline std::size_t cpu_batch(const gf2m::BinaryField& field, const GroupShape& shape,
                             std::size_t cores) {
  const auto per_core = static_cast<std::size_t>(std::min(8192, (1 << 20) / field.degree()));
  return cores * shape.groups(per_core) * shape.lanes;
}

}  // namespace pairbatch
