#pragma once

#include <string>

#include "kernels/compiler/montgomery_layout.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch::gfp {

// The macros that columns.h describes, and the engine's include.
std::string montgomery_source(const Field& field, const Layout& layout, bool packs_lanes);

// The same for chains.hpp.
std::string chained_source(const Field& field);

// Of either source on a GPU, with PB_WAVE_THREADS as given.
GroupShape gpu_shape(const Layout& layout, std::size_t threads);

}  // namespace pairbatch::gfp
