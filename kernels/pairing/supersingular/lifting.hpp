// Solving a curve's equation, and the programs that turn random bytes into random elements by it.
#pragma once

#include <functional>

#include "kernels/compiler/program.hpp"
#include "kernels/pairing/common/divisor.hpp"
#include "kernels/pairing/common/point.hpp"

namespace pairbatch::pairing {

// The equation is linear in one coordinate, so the other is drawn: x in characteristic 2, and y in
// characteristic 3. The solutions for the first differ by integers, and `pick` is given one of them
// and returns any. The point is off the curve if there is none.
using Pick = std::function<Fq(Fq solution)>;
Point point_over(const Curve& curve, Fq drawn, const Pick& pick);

// Likewise for v, by picking u1 v1 and then v0. If u1 = 0, the first pick must give 0. If u has no
// roots in GF(q), at most one value of u1 v1 leads to a divisor on the curve.
Mumford divisor_over(const Curve& curve, Fq u1, Fq u0, const Pick& pick_u1_v1, const Pick& pick_v0);

// Takes random digits: a byte that chooses among solutions, and then one coordinate, or for a
// general divisor u1 and u0. Spare digits are ignored.
// Gives the element in the raw layout, with tag 0 if there is none. Every affine point, and every
// general divisor but twice a point, comes from equally many inputs.
program::Program lifting_program(const Curve& curve, bool general);

}  // namespace pairbatch::pairing
