// Sums of many points with z = 1, whose additions share their inversions.
#pragma once

#include "host/protocols/group_steps.hpp"

namespace pairbatch::groups {

// Rows of an array that has no indices of its own.
struct Selection {
  Array from;
  Indices rows;
};

// The host steers these methods between launches, which pays only where it shares their memory.
inline bool can_steer(const GroupSteps& steps) {
  return steps.group.curve.has_standards && !steps.executor.engine().traits.has_driver;
}

// As GroupSteps::sums, for any points, equal and opposite ones too. Each has z = 1, unless the
// array has a byte for each row in `are_affine` and that is 0. One that breaks this spoils only its
// own sum.
Array affine_sums(const GroupSteps& steps, const Selection& members, const Segments& segments,
                  View are_affine = {});

}  // namespace pairbatch::groups
