// The pairings on y^2 + y = x^5 + x^3 + b, through the optimal Eta pairing of Aranha, Beuchat,
// Detrey and Estibals. Sections 1, 4 and 5 of docs/maths-small-characteristic.md derive the
// formulas, which need no Cantor step and no branch.
#pragma once

#include "kernels/pairing/divisor.hpp"
#include "kernels/pairing/tower12.hpp"

namespace pairbatch::pairing {

// One argument of a pairing. If it is wide, each lane holds the two points of a general divisor,
// or, where is_doubled is set, one point twice.
struct Divisor {
  TwinPoint points;
  bool is_wide = false;
  Mask is_doubled = {};
};

// A lane that holds no divisor computes a meaningless value, and harms no other.
Fq12 pair(const Curve& curve, Pairing pairing, const Divisor& p, const Divisor& q);

}  // namespace pairbatch::pairing
