#pragma once

#include <string>

#include "kernels/gfp/layout.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch::gfp {

// The macros that columns.h describes, and the engine's include.
std::string montgomery_source(const Field& field, const Layout& layout);

// Of that source in the narrow layout, under OpenCL, with PB_WAVE_THREADS as given.
GroupShape opencl_shape(const Field& field, std::size_t threads);

}  // namespace pairbatch::gfp
