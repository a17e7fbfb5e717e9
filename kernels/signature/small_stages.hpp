#pragma once

#include <gmpxx.h>

#include <memory>

#include "kernels/curves/curves.hpp"
#include "kernels/signature/stages.hpp"

namespace pairbatch::signature {

// For an e2, e3 or h2 curve, whose group has that order, with a subgroup of prime order r.
std::unique_ptr<Stages> small_stages(const pairing::Curve& curve, const mpz_class& order,
                                     const mpz_class& r);

}  // namespace pairbatch::signature
