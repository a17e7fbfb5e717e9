// Whole programs, from the bytes of a record to the bytes of its result.
#pragma once

#include "kernels/pairing/curves.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::pairing {

// Takes a record in the raw layout of curves.hpp, whatever its bytes. Each lane checks its own
// encoding and curve equation, and gives 1 where an argument is the identity.
program::Program pairing_program(const Curve& curve, Pairing pairing);

// Takes a byte whose lowest bit chooses between a point and its negative, and then an x whose
// spare bits are ignored. Gives that point in the raw layout, with tag 0 if x has no point.
program::Program lifting_program(const Curve& curve);

}  // namespace pairbatch::pairing
