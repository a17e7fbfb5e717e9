// GF(q^4) = GF(q^2)[t] / (t^2 + t + s).
//
// There are no sparse products here. The recorder folds coefficients that are 0 or 1, so the
// general formulas cost 6M by c + t, and 8M by c + (e + s)t with e in GF(q).
#pragma once

#include "kernels/pairing/tower2.hpp"

namespace pairbatch::pairing {

// a + b t.
struct Fq4 {
  Fq2 a;
  Fq2 b;

  auto parts() { return std::tie(a, b); }
};

Fq4 operator*(const Fq4& x, const Fq4& y);  // 9M

// x^(2^n), for any integer n: 4|n| squares or roots.
Fq4 frobenius(const Fq4& x, int n);

// x^(q^n): additions only.
Fq4 power_q(const Fq4& x, int m, int n);

// x^(q^2): additions only.
Fq4 conjugate(const Fq4& x);

// x^(q^2 - 1), whose inverse is its conjugate. Cost: 12M + I.
Fq4 unitary_part(const Fq4& x);

}  // namespace pairbatch::pairing
