#pragma once

#include <string>

#include "kernels/compiler/montgomery_layout.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch::gfp {

// The macros that columns.h describes, and the engine's include.
std::string montgomery_source(const Field& field, const Layout& layout);

// Of that source in the narrow layout, on a GPU, with PB_WAVE_THREADS as given.
GroupShape gpu_shape(const Field& field, std::size_t threads);

}  // namespace pairbatch::gfp
