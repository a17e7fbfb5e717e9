// Short polynomials in x over GF(q), by the schoolbook rules.
//
// The tracer folds coefficients that are 0 or 1, cancels the cross terms of a square, and drops
// what is never used. So algebra written with these is traced as an explicit formula.
#pragma once

#include <vector>

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing {

// Lowest coefficient first. The length is fixed when tracing; the highest may be 0 in a lane.
struct Univariate {
  std::vector<Fq> coefficients;

  Fq operator[](std::size_t i) const { return i < coefficients.size() ? coefficients[i] : 0; }
  [[nodiscard]] Fq at(Fq x) const;

  auto parts() { return std::tie(coefficients); }
};

Univariate operator+(const Univariate& a, const Univariate& b);
Univariate operator+(const Univariate& a, Fq b);
Univariate operator-(const Univariate& a, const Univariate& b);
Univariate operator*(const Univariate& a, const Univariate& b);
Univariate operator*(const Univariate& a, Fq b);

// The quotient and the remainder. The divisor must be monic, and no longer than the dividend.
Univariate operator/(const Univariate& a, const Univariate& monic);
Univariate operator%(const Univariate& a, const Univariate& monic);

}  // namespace pairbatch::pairing
