// Programs that turn random digits into random elements, in the raw layout, or give tag 0.
#pragma once

#include "kernels/compiler/program.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::pairing::duursma_lee {

// Takes a byte whose low digit chooses among the solutions for x, and then y.
program::Program point_program(const Curve& curve);

// Takes one point more than the genus, and gives their sum, whose own points may be conjugate.
program::Program divisor_program(const Curve& curve);

}  // namespace pairbatch::pairing::duursma_lee
