// Programs that turn random bytes into random elements of a curve's group.
#pragma once

#include "kernels/pairing/curves.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::pairing {

// Takes random digits: a byte that chooses among solutions, and then one coordinate, or for a
// general divisor u1 and u0. Spare digits are ignored.
// Gives the element in the raw layout, with tag 0 if there is none. Every affine point, and every
// general divisor but twice a point, comes from equally many inputs.
program::Program lifting_program(const Curve& curve, bool general);

}  // namespace pairbatch::pairing
