// The source of each engine for one field: the few lines that depend on the modulus, around
// includes of the engine's files. The build compiles these for the CPU and CUDA; OpenCL compiles
// them at run time.
#pragma once

#include <cstddef>
#include <string>

#include "kernels/gf2m/field.hpp"
#include "kernels/program/kernel.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::gf2m {

// Both of these need PB_VECTOR_BYTES to be defined on a CPU.
std::string bitsliced_source(const BinaryField& field);
std::string clmul_table_source(const BinaryField& field, bool local_registers);

std::string clmul_printed_source(const BinaryField& field, const program::Program& program);
std::string cooperative_source(const BinaryField& field, bool local_registers);

GroupShape bitsliced_shape(const BinaryField& field, std::size_t vector_bytes);
GroupShape cooperative_shape(const BinaryField& field, bool local_registers);

}  // namespace pairbatch::gf2m
