// The stages that work on values of the pairings of the e2, e3 and h2 curves.
#pragma once

#include "kernels/compiler/program.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::signature {

program::Program small_product_program(const pairing::Curve& curve);
program::Program small_is_one_program(const pairing::Curve& curve);

}  // namespace pairbatch::signature
