#pragma once

#include "host/protocols/arithmetic.hpp"
#include "host/runtime/controlled_worker.hpp"

namespace pairbatch::signature {

// A record for a step, and the CPU's result for it. Where the step judges anything, it is invalid.
Control control_for(const StagePrograms& toolkit, const Runner& on_cpu, Step step);

}  // namespace pairbatch::signature
