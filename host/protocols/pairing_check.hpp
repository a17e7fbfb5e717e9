#pragma once

#include <pairbatch/verdict.hpp>

#include "host/protocols/arithmetic.hpp"

namespace pairbatch::signature {

// Ethereum's pairing checks: EIP-2537 on a BLS12 curve, and EIP-197 on a BN curve.
std::vector<Verdict> check_pairings(const Arithmetic& arithmetic, std::span<const Bytes> inputs);

}  // namespace pairbatch::signature
