#pragma once

#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// Drops what no write depends on, even around a loop.
void remove_dead_code(Graph& graph);

}  // namespace pairbatch::program
