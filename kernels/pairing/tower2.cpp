#include "kernels/pairing/tower2.hpp"

namespace pairbatch::pairing {

Fq2 operator+(const Fq2& x, const Fq2& y) { return {x.c0 + y.c0, x.c1 + y.c1}; }

Fq2 operator*(const Fq2& x, const Fq2& y) {
  const Fq low = x.c0 * y.c0;
  const Fq c0 = low + x.c1 * y.c1;
  return {c0, low + (x.c0 + x.c1) * (y.c0 + y.c1)};
}

Fq2 times_s(const Fq2& x) { return {x.c1, x.c0 + x.c1}; }

Fq2 square(const Fq2& x) { return conjugate(coefficients_to_the(x, 1)); }

Fq2 inverse(const Fq2& x) {
  const Fq scale = inverse(square(x.c0) + (x.c0 + x.c1) * x.c1);
  return {(x.c0 + x.c1) * scale, x.c1 * scale};
}

Fq2 conjugate(const Fq2& x) { return {x.c0 + x.c1, x.c1}; }

Fq2 coefficients_to_the(const Fq2& x, int n) { return {frobenius(x.c0, n), frobenius(x.c1, n)}; }

}  // namespace pairbatch::pairing
