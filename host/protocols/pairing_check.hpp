#pragma once

#include "host/runtime/plan.hpp"

namespace pairbatch::signature {

// Ethereum's pairing checks: EIP-2537 on a BLS12 curve, and EIP-197 on a BN curve. Its items are
// the inputs, and each result is a Verdict.
Plan pairing_check_plan(const pairing::Curve& curve);

}  // namespace pairbatch::signature
