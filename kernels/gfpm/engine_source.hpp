// The source of the digitwise engine for one GF(p^m).
#pragma once

#include <string>

#include "kernels/program/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch::gfpm {

// Throws std::invalid_argument if the field is so large that a column could overflow.
std::string digitwise_source(const Field& field);

GroupShape opencl_shape(const Field& field);

}  // namespace pairbatch::gfpm
