// The source of the digitwise engine for one GF(p^m).
#pragma once

#include <string>

#include "kernels/program/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch::gfpm {

// Throws std::invalid_argument if the field is so large that a column could overflow.
std::string digitwise_source(const Field& field);

// Of that source under OpenCL, with PB_WAVE_THREADS as given.
GroupShape opencl_shape(const Field& field, std::size_t threads);

}  // namespace pairbatch::gfpm
