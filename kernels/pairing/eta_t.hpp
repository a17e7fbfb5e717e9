// The pairings on y^2 + y = x^3 + x + b, after Barreto, Galbraith, O hEigeartaigh and Scott.
// Sections 1 and 2 of docs/maths-small-characteristic.md derive the formulas.
#pragma once

#include "kernels/pairing/curves.hpp"
#include "kernels/pairing/point.hpp"
#include "kernels/pairing/tower4.hpp"

namespace pairbatch::pairing {

// The pairing of two affine points of any order. Nothing is divided before the final power,
// where 1/0 is 0, so a lane that holds no point computes a meaningless value and harms no other.
Fq4 pair(const Curve& curve, Pairing pairing, const Point& p, const Point& q);

}  // namespace pairbatch::pairing
