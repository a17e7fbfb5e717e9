// The source of the two bitsliced engines for one field: what depends on the modulus, around
// includes of the engines' files.
#pragma once

#include <cstddef>
#include <string>

#include "kernels/compiler/field.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch::sliced {

// This needs PB_VECTOR_BYTES to be defined.
std::string bitsliced_source(const Field& field, std::size_t vector_bytes);
std::string cooperative_source(const Field& field, bool local_registers);

GroupShape bitsliced_shape(const Field& field, std::size_t vector_bytes);
GroupShape cooperative_shape(const Field& field, bool local_registers);

}  // namespace pairbatch::sliced
