// GF(q^2) and GF(q^4) over GF(q), q = 2^m with m odd:
//   GF(q^2) = GF(q)[s]   / (s^2 + s + 1)
//   GF(q^4) = GF(q^2)[t] / (t^2 + t + s)
//
// There are no sparse products here. The recorder folds coefficients that are 0 or 1, so the
// general formulas cost 6M by c + t, and 8M by c + (e + s)t with e in GF(q).
#pragma once

#include <tuple>

#include "kernels/pairing/base_field.hpp"

namespace pairbatch::pairing {

// c0 + c1 s.
struct Fq2 {
  Fq c0 = 0;
  Fq c1 = 0;

  auto parts() { return std::tie(c0, c1); }
};

// a + b t.
struct Fq4 {
  Fq2 a;
  Fq2 b;

  auto parts() { return std::tie(a, b); }
};

Fq2 operator+(const Fq2& x, const Fq2& y);
Fq2 operator*(const Fq2& x, const Fq2& y);  // 3M
Fq2 times_s(const Fq2& x);
Fq2 square(const Fq2& x);          // 2S
Fq2 inverse(const Fq2& x, int m);  // 3M + S + I

Fq4 operator*(const Fq4& x, const Fq4& y);  // 9M

// x^(2^n), for any integer n: 4|n| squares or roots.
Fq4 frobenius(const Fq4& x, int n);

// x^(q^n): additions only.
Fq4 power_q(const Fq4& x, int m, int n);

// x^(q^2): additions only.
Fq4 conjugate(const Fq4& x);

// x^(q^2 - 1), whose inverse is its conjugate. Cost: 12M + I.
Fq4 unitary_part(const Fq4& x, int m);

}  // namespace pairbatch::pairing
