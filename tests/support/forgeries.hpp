// Points and signatures that no honest party makes.
#pragma once

#include <gmpxx.h>

#include <array>

#include <pairbatch/suite.hpp>

#include "host/support/integers.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::testing {

Bytes raw_twist_point_outside_g2(const pairing::Curve& curve);

// On BLS12-381's twist, compressed.
Bytes point_of_order_13();

// A signature in G2 of BLS12-381, plus a compressed point of the twist.
Bytes plus_any_point(const Bytes& signature, const Bytes& point);

// Two invalid claims whose signatures have the sum of the valid ones.
std::array<Claim, 2> claims_whose_errors_cancel(const Suite& suite);

}  // namespace pairbatch::testing
