#pragma once

#include "host/protocols/arithmetic.hpp"

namespace pairbatch::signature {

// Runs stages on the calling thread, with the CPU's best engine, once that has passed its known
// answers. After a multiplication it leaves no scalar in its buffers, and no partial result.
Runner local_runner(const StagePrograms& toolkit);

}  // namespace pairbatch::signature
