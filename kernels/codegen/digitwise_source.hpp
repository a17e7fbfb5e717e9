// The source of the digitwise engine for one GF(p^m).
#pragma once

#include <string>

#include "kernels/compiler/field.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch::gfpm {

// Throws std::invalid_argument if the field is so large that a column could overflow.
std::string digitwise_source(const Field& field);

// Of that source on a GPU, with PB_WAVE_THREADS as given.
GroupShape gpu_shape(const Field& field, std::size_t threads);

}  // namespace pairbatch::gfpm
