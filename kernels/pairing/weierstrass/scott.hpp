// Scott's Algorithms 3 and 4, for z = 2^a + 2^b and r = z^2 + z + 1. The second half of the Tate
// loop visits the first half's points times z, so it reuses their lines at (beta x, -y).
#pragma once

#include "kernels/pairing/weierstrass/points.hpp"

namespace pairbatch::pairing::weierstrass {

struct MillerValue {
  Fqk f;
  Mask is_in_subgroup;  // of the point whose multiples the loop took
};

// The lines are kept in registers, so the loop is unrolled.
MillerValue loop_with_stored_lines(const Points& curve, const Jacobian& p,
                                   const Homogeneous& partner);

// A second accumulator, and then one power by z.
MillerValue loop_with_two_accumulators(const Points& curve, const Jacobian& p,
                                       const Homogeneous& partner);

}  // namespace pairbatch::pairing::weierstrass
