// What each family's formulas give. A program records only the parts that it writes.
#pragma once

#include <vector>

#include "kernels/pairing/argument.hpp"
#include "kernels/pairing/point.hpp"

namespace pairbatch::pairing {

// For an argument that is not the identity. The second means nothing without the first.
struct Membership {
  Mask is_on_curve;
  Mask is_in_subgroup = {1};
};

// A lane that holds no valid pair computes a meaningless value, and harms no other.
struct Evaluation {
  Membership p;
  Membership q;
  std::vector<Fq> value;  // in the stated basis

  // Before the final power, for the families whose paper compares loops alone.
  std::vector<Fq> miller_value = {};
};

// By any algorithm but `parallel`.
Evaluation evaluate(const Curve& curve, Method method, const Argument& p, const Argument& q);

}  // namespace pairbatch::pairing
