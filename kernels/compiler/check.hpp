#pragma once

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// Kernels trust a program, so a slip in a formula must stop here. Throws std::logic_error if an
// operation is not one of this kind of field, or leaves its record or result, or misaligns limbs.
void check(const Program& program);

}  // namespace pairbatch::program
