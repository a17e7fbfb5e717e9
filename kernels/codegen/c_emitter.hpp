#pragma once

#include <string>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

enum class Registers : std::uint8_t {
  // Where the engine keeps them, in any field. The code follows the engine's source, and runs its
  // instructions with no dispatch; see runtime/generated.h.
  in_the_engine,
  // For one lane in characteristic 2, with the operations of gf2m/clmul_generated.hpp. Inside a
  // loop, products and powers are inlined. Elsewhere each runs only once, so they go through one
  // shared copy and leave the instruction cache to the loop.
  in_variables,
};

// The C function pb_program, and one for each routine that it calls.
std::string emit_c(const Program& program, Registers registers);

}  // namespace pairbatch::program
