#pragma once

#include <vector>

#include "kernels/compiler/graph.hpp"
#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// Gives every value a register, and flattens loops and calls into instructions. A value that
// goes round a loop is computed straight into its register where that is free in time.
std::vector<Routine> allocate_registers(const Graph& graph);

}  // namespace pairbatch::program
