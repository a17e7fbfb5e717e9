// Whole programs, from the bytes of a record to the bytes of its result.
#pragma once

#include "kernels/pairing/curves.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::pairing {

// Takes a record in the raw layout of curves.hpp, whatever its bytes. Each lane checks its own
// encoding and curve equation, and gives 1 where an argument is the identity. A general divisor
// where the shape has none counts as malformed.
program::Program pairing_program(const Curve& curve, Pairing pairing, Shape shape = Shape::dd);

}  // namespace pairbatch::pairing
