// The source of the clmul engine for one field: the few lines that depend on the modulus, around
// includes of the engine's files.
#pragma once

#include <string>

#include "kernels/compiler/field.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch::gf2m {

// On a CPU this needs PB_VECTOR_BYTES to be defined.
std::string clmul_interpreted_source(const Field& field, bool local_registers);

GroupShape clmul_cuda_shape(const Field& field, std::size_t warp, bool local_registers);

std::string clmul_generated_source(const Field& field);
GroupShape clmul_generated_shape();

}  // namespace pairbatch::gf2m
