#include "kernels/pairing/tower4.hpp"

namespace pairbatch::pairing {
namespace {

// s -> s^2 = s + 1.
Fq2 conjugate(const Fq2& x) { return {x.c0 + x.c1, x.c1}; }

Fq2 coefficients_to_the(const Fq2& x, int n) { return {frobenius(x.c0, n), frobenius(x.c1, n)}; }

// Squares the basis n times and keeps the coefficients. As s and t lie in GF(16), only n mod 4
// matters; one step sends s to s + 1 and t to t + s.
Fq4 twist(Fq4 x, int n) {
  for (int step = 0; step < (n & 3); ++step) {
    const Fq2 b = conjugate(x.b);
    x = {conjugate(x.a) + times_s(b), b};
  }
  return x;
}

}  // namespace

Fq2 operator+(const Fq2& x, const Fq2& y) { return {x.c0 + y.c0, x.c1 + y.c1}; }

Fq2 operator*(const Fq2& x, const Fq2& y) {
  const Fq low = x.c0 * y.c0;
  const Fq c0 = low + x.c1 * y.c1;
  return {c0, low + (x.c0 + x.c1) * (y.c0 + y.c1)};
}

Fq2 times_s(const Fq2& x) { return {x.c1, x.c0 + x.c1}; }

Fq2 square(const Fq2& x) { return conjugate(coefficients_to_the(x, 1)); }

Fq2 inverse(const Fq2& x, int m) {
  const Fq scale = inverse(square(x.c0) + (x.c0 + x.c1) * x.c1, m);
  return {(x.c0 + x.c1) * scale, x.c1 * scale};
}

Fq4 operator*(const Fq4& x, const Fq4& y) {
  const Fq2 high = times_s(x.b * y.b);
  const Fq2 low = x.a * y.a;
  const Fq2 a = low + high;
  return {a, low + (x.a + x.b) * (y.a + y.b)};
}

Fq4 frobenius(const Fq4& x, int n) {
  return twist({coefficients_to_the(x.a, n), coefficients_to_the(x.b, n)}, n);
}

Fq4 power_q(const Fq4& x, int m, int n) { return twist(x, m * n); }

Fq4 conjugate(const Fq4& x) { return {x.a + x.b, x.b}; }

// conj(x)/x = conj(x)^2 / norm, where norm = x conj(x) = a(a + b) + s b^2.
Fq4 unitary_part(const Fq4& x, int m) {
  const Fq2 scale = inverse(x.a * (x.a + x.b) + times_s(square(x.b)), m);
  const Fq4 numerator = frobenius(conjugate(x), 1);
  return {numerator.a * scale, numerator.b * scale};
}

}  // namespace pairbatch::pairing
