#pragma once

#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// Drops what no write depends on, even around a loop, and fuses each value that is used once
// into its user: sums and products into one sum of products, and powers into one power.
void optimise(Graph& graph);

void remove_dead_code(Graph& graph);

}  // namespace pairbatch::program
