#pragma once

#include "host/devices/common/device.hpp"

namespace pairbatch::testing {

// Runs random formulas that strain the tracer's bounds, on inputs with extreme limbs, and expects
// what GMP makes of them. Also expects bytes to be an element exactly if they are below p.
void expect_prime_field_right(Device& device, const std::string& variant, const Field& field,
                              int formulas);

}  // namespace pairbatch::testing
