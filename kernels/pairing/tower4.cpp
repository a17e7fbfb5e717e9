#include "kernels/pairing/tower4.hpp"

namespace pairbatch::pairing {
namespace {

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
Fq4 unitary_part(const Fq4& x) {
  const Fq2 scale = inverse(x.a * (x.a + x.b) + times_s(square(x.b)));
  const Fq4 numerator = frobenius(conjugate(x), 1);
  return {numerator.a * scale, numerator.b * scale};
}

}  // namespace pairbatch::pairing
