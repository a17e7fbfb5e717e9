#pragma once

namespace pairbatch {

// Clears what a kernel that has run on this thread may have left of a secret: the vector registers,
// and the stack beneath the caller.
void scrub_stack_and_registers();

}  // namespace pairbatch
