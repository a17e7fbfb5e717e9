// The pairings on y^2 + y = x^5 + x^3 + b: the optimal Eta pairing of Aranha, Beuchat, Detrey and
// Estibals, and the three older ones. Sections 1 and 4 of docs/maths-small-characteristic.md.
#pragma once

#include "kernels/pairing/octuplings.hpp"

namespace pairbatch::pairing {

Fq12 pair(const Curve& curve, Method method, const Divisor& p, const Divisor& q);

}  // namespace pairbatch::pairing
