#pragma once

#include <string>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// Prints a program of characteristic 2 as the C function pb_program(record, result), which computes
// one lane with every register a local variable. It calls the operations of
// gf2m/clmul_generated.hpp.
//
// Inside a loop, products and powers are inlined. Elsewhere each runs only once, so they go
// through one shared copy and leave the instruction cache to the loop.
std::string emit_c(const Program& program);

}  // namespace pairbatch::program
