#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/compiler/cost.hpp"
#include "kernels/compiler/field.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch {

// Roughly in proportion to the time of one record, on any device. The time of a product grows a
// little less than the square of the size. An odd digit's bits, and a prime's, weigh about three
// times as much as clmul's.
inline double work_of(const Field& field, const program::Program& program) {
  return static_cast<double>(cost_of(program).products + 1) *
         std::pow(field.bits() * (field.characteristic() == 2 ? 1 : 3), 1.7);
}

// A launch on CPU cores: whole groups, long enough to hide the cost of waking a thread, and short
// enough not to hold up an urgent record. With clmul it takes about 15 ms.
inline std::size_t cpu_batch(const Field& field, const program::Program& program,
                             const GroupShape& shape, std::size_t cores) {
  const double work = work_of(field, program);
  const auto per_core = static_cast<std::size_t>(std::clamp(2e10 / work, 16.0, 8192.0));
  return cores * shape.groups(per_core) * shape.lanes;
}

}  // namespace pairbatch
