// The public inputs that the contracts of SP1 and RISC Zero build, to say that a program gave an
// output.
#pragma once

#include "host/support/bytes.hpp"

namespace pairbatch {

// All but the outputs have 32 bytes.
Bytes sp1_inputs(View program_key, View public_values);
Bytes risc_zero_inputs(View image_id, View journal, View control_root, View control_id);

}  // namespace pairbatch
