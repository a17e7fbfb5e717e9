// GF(q^2) = GF(q)[s] / (s^2 + s + 1), for q = 2^m with m odd. Both towers stand on it.
//
// The tracer folds coefficients that are 0 or 1, so a product by an element of GF(q), or by
// one whose s has the coefficient 1, costs 2M with no formula of its own.
#pragma once

#include <tuple>

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing {

// c0 + c1 s, over Fq or over an extension of odd degree.
template <class F>
struct InS {
  F c0 = 0;
  F c1 = 0;

  auto parts() { return std::tie(c0, c1); }

  friend InS operator+(const InS& x, const InS& y) { return {x.c0 + y.c0, x.c1 + y.c1}; }

  // Cost: 3M.
  friend InS operator*(const InS& x, const InS& y) {
    const F low = x.c0 * y.c0;
    const F c0 = low + x.c1 * y.c1;
    return {c0, low + (x.c0 + x.c1) * (y.c0 + y.c1)};
  }

  friend InS times_s(const InS& x) { return {x.c1, x.c0 + x.c1}; }

  // s -> s^2 = s + 1.
  friend InS conjugate(const InS& x) { return {x.c0 + x.c1, x.c1}; }

  // Raises each coefficient to the power 2^n, and leaves s.
  friend InS coefficients_to_the(const InS& x, int n) {
    return {frobenius(x.c0, n), frobenius(x.c1, n)};
  }

  friend InS square(const InS& x) { return conjugate(coefficients_to_the(x, 1)); }

  // Cost: 3M + S + I.
  friend InS inverse(const InS& x) {
    const F scale = inverse(square(x.c0) + (x.c0 + x.c1) * x.c1);
    return {(x.c0 + x.c1) * scale, x.c1 * scale};
  }
};

using Fq2 = InS<Fq>;

}  // namespace pairbatch::pairing
