// GF(q^2) = GF(q)[s] / (s^2 + s + 1), for q = 2^m with m odd. Both towers stand on it.
//
// The recorder folds coefficients that are 0 or 1, so a product by an element of GF(q), or by
// one whose s has the coefficient 1, costs 2M with no formula of its own.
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

Fq2 operator+(const Fq2& x, const Fq2& y);
Fq2 operator*(const Fq2& x, const Fq2& y);  // 3M
Fq2 times_s(const Fq2& x);
Fq2 square(const Fq2& x);   // 2S
Fq2 inverse(const Fq2& x);  // 3M + S + I

// s -> s^2 = s + 1.
Fq2 conjugate(const Fq2& x);

// Raises each coefficient to the power 2^n, and leaves s.
Fq2 coefficients_to_the(const Fq2& x, int n);

}  // namespace pairbatch::pairing
