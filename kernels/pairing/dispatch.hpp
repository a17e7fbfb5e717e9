// Each curve's pairings, from the formulas of its family.
#pragma once

#include "kernels/pairing/common/evaluation.hpp"

namespace pairbatch::pairing {

// By any algorithm but `parallel`.
Evaluation evaluate(const Curve& curve, Method method, const Argument& p, const Argument& q);

// The final exponentiation. It takes a product of Miller values to the product of their pairings.
std::vector<Fq> finish(const Curve& curve, Method method, const std::vector<Fq>& miller_value);

}  // namespace pairbatch::pairing
