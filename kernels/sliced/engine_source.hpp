// The source of the two bitsliced engines for one field: what depends on the modulus, around
// includes of the engines' files. The build compiles these for the CPU and CUDA; OpenCL compiles
// them at run time.
#pragma once

#include <cstddef>
#include <string>

#include "kernels/program/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch::sliced {

// This needs PB_VECTOR_BYTES to be defined.
std::string bitsliced_source(const Field& field);
std::string cooperative_source(const Field& field, bool local_registers);

GroupShape bitsliced_shape(const Field& field, std::size_t vector_bytes);
GroupShape cooperative_shape(const Field& field, bool local_registers);

}  // namespace pairbatch::sliced
