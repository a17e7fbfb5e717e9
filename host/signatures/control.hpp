#pragma once

#include "host/signatures/arithmetic.hpp"
#include "host/workers/controlled_worker.hpp"

namespace pairbatch::signature {

// A record for a step, and the CPU's result for it. Where the step judges anything, it is invalid.
Control control_for(const Toolkit& toolkit, const Runner& on_cpu, Step step);

}  // namespace pairbatch::signature
