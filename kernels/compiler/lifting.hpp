#pragma once

#include "kernels/compiler/graph.hpp"

namespace pairbatch::program {

// The reverse of register allocation, for a pass that starts from a finished program. Copies
// vanish.
Graph lift(const Program& program);

}  // namespace pairbatch::program
