#pragma once

#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// Fuses each value that is used once into its user: sums and products into one sum of products,
// and powers into one power. The nodes that were fused are left dead.
void fuse(Graph& graph);

}  // namespace pairbatch::program
