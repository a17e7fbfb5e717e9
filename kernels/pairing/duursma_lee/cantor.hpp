// Cantor's algorithm on y^2 = x^p - x + b, with no branch: it holds for divisors of any weights.
#pragma once

#include "kernels/algebra/univariate.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::pairing::duursma_lee {

// Mumford's form in genus g: u is monic and has g + 1 coefficients, of which the highest may be 0,
// and v has g. The identity has u = 1.
struct Class {
  Univariate u;
  Univariate v;

  auto parts() { return std::tie(u, v); }
};

Univariate right_side(const Curve& curve);  // x^p - x + b

Class add(const Curve& curve, const Class& a, const Class& b);

}  // namespace pairbatch::pairing::duursma_lee
