#pragma once

#include "host/runtime/device_engine.hpp"

namespace pairbatch::testing {

// Runs random formulas that strain the tracer's bounds, on inputs with extreme limbs, and expects
// what GMP makes of them. Also expects bytes to be an element exactly if they are below p.
void expect_prime_field_right(const std::shared_ptr<DeviceEngine>& engine, const Field& field,
                              int formulas);

}  // namespace pairbatch::testing
