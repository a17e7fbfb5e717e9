#pragma once

#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// Reorders a block, and the loops in it, to keep few values alive at once. Registers decide how
// many groups share a GPU's local memory, and whether a CPU's lanes stay in its first cache.
//
// Costly nodes keep the formula's order, and cheap ones wait until they are needed, except that
// a node runs at once if it frees as many registers as it takes.
void order_for_few_registers(Block& block);

}  // namespace pairbatch::program
