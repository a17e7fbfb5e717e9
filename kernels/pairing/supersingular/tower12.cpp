#include "kernels/pairing/supersingular/tower12.hpp"

namespace pairbatch::pairing {
namespace {

template <class Map>
Fq6 each(const Fq6& x, const Map& map) {
  return {map(x.c0), map(x.c1), map(x.c2)};
}

Fq6 times_g(const Fq6& x) { return {x.c2, x.c0, x.c1 + x.c2}; }

Fq6 times_kappa(const Fq6& x) {
  const Fq6 by_g2 = times_g(times_g(x));
  return times_g(times_g(by_g2)) + each(by_g2, [](const Fq2& c) { return times_s(c); });
}

Fq6 operator*(const Fq6& x, const Fq2& y) {
  return each(x, [&](const Fq2& c) { return c * y; });
}

// The values of c0 + c1 z + c2 z^2 at z = 1, s and s^2. The same map inverts this, if its last
// two arguments are exchanged.
Fq6 at_roots_of_unity(const Fq2& c0, const Fq2& c1, const Fq2& c2) {
  const Fq2 both = c1 + c2;
  const Fq2 at_s = c0 + c2 + times_s(both);
  return {c0 + both, at_s, at_s + both};
}

// From the values at g = 0, 1, s, s^2 and infinity. Cost: 15M.
Fq6 operator*(const Fq6& x, const Fq6& y) {
  const Fq6 u = at_roots_of_unity(x.c0, x.c1, x.c2);
  const Fq6 v = at_roots_of_unity(y.c0, y.c1, y.c2);
  const Fq2 at_1 = u.c0 * v.c0;
  const Fq2 at_s = u.c1 * v.c1;
  const Fq6 folded = at_roots_of_unity(at_1, u.c2 * v.c2, at_s);  // the product modulo g^3 + 1
  const Fq2 c0 = folded.c0 + x.c2 * y.c2;
  return {c0, folded.c1, folded.c2 + c0 + x.c0 * y.c0};
}

// Squares the basis and keeps the coefficients: s -> s^2 and g -> g^2.
Fq6 twist(const Fq6& x) {
  return {conjugate(x.c0 + x.c2), conjugate(x.c2), conjugate(x.c1 + x.c2)};
}

// The same, n times, with s0 -> s0 + kappa. The basis lies in GF(2^12), and six steps conjugate.
Fq12 twist(Fq12 x, int n) {
  const int steps = (n % 12 + 12) % 12;
  if (steps >= 6) x = conjugate(x);
  for (int step = 0; step < steps % 6; ++step) {
    const Fq6 b = twist(x.b);
    x = {twist(x.a) + times_kappa(b), b};
  }
  return x;
}

Fq6 coefficients_to_the(const Fq6& x, int n) {
  return each(x, [n](const Fq2& c) { return coefficients_to_the(c, n); });
}

// Karatsuba for (xa + xb s0)(ya + yb s0), given high = xb yb.
Fq12 karatsuba(const Fq12& x, const Fq12& y, const Fq6& high) {
  const Fq6 low = x.a * y.a;
  const Fq6 a = low + times_kappa(high);
  return {a, low + (x.a + x.b) * (y.a + y.b)};
}

}  // namespace

Fq6 operator+(const Fq6& x, const Fq6& y) { return {x.c0 + y.c0, x.c1 + y.c1, x.c2 + y.c2}; }

Fq12 operator+(const Fq12& x, const Fq12& y) { return {x.a + y.a, x.b + y.b}; }

Fq12 operator*(const Fq12& x, const Fq12& y) { return karatsuba(x, y, x.b * y.b); }

Fq12 operator*(const Fq12& x, const Sparse12& y) {
  const Fq6 by_b = each(x.b, [&](const Fq2& c) { return Fq2{c.c0 * y.b, c.c1 * y.b}; });
  return karatsuba(x, y.dense(), by_b + times_g(x.b) * Fq2{y.n});
}

Fq12 operator*(const Sparse12& x, const Sparse12& y) {
  return karatsuba(x.dense(), y.dense(), {{x.b * y.b}, {x.b * y.n + x.n * y.b}, {x.n * y.n}});
}

Fq12 select(Mask mask, const Fq12& if_set, const Fq12& if_clear) {
  const auto in_fq2 = [&](const Fq2& x, const Fq2& y) {
    return Fq2{select(mask, x.c0, y.c0), select(mask, x.c1, y.c1)};
  };
  const auto in_fq6 = [&](const Fq6& x, const Fq6& y) {
    return Fq6{in_fq2(x.c0, y.c0), in_fq2(x.c1, y.c1), in_fq2(x.c2, y.c2)};
  };
  return {in_fq6(if_set.a, if_clear.a), in_fq6(if_set.b, if_clear.b)};
}

Fq12 frobenius(const Fq12& x, int n) {
  return twist({coefficients_to_the(x.a, n), coefficients_to_the(x.b, n)}, n);
}

Fq12 power_q(const Fq12& x, int m, int n) { return twist(x, m * n); }

Fq12 conjugate(const Fq12& x) { return {x.a + x.b, x.b}; }

// conj(x)/x = conj(x)^2 / norm, with norm = a(a + b) + kappa b^2 in GF(q^6). Its inverse is the
// product of its two other conjugates over GF(q^2), divided by the product of all three.
Fq12 unitary_part(const Fq12& x) {
  const Fq6 norm = x.a * (x.a + x.b) + times_kappa(twist(coefficients_to_the(x.b, 1)));
  const Fq6 second = twist(twist(norm));
  const Fq6 others = second * twist(twist(second));
  const Fq6 scale = others * inverse((norm * others).c0);
  const Fq12 numerator = frobenius(conjugate(x), 1);
  return {numerator.a * scale, numerator.b * scale};
}

std::array<Fq, 12> in_stated_basis(const Fq12& x) {
  std::array<Fq, 12> coefficients;
  auto* next = coefficients.begin();
  for (const auto& [c0, c1, c2] : {x.a, x.b}) {
    const Fq w3 = c1.c1 + c2.c1;
    const Fq shared = c0.c1 + c1.c0;
    for (const Fq c : {c0.c0 + w3, shared + c2.c1, shared + c2.c0, w3, c0.c1 + c2.c0 + w3, c2.c1}) {
      *next++ = c;
    }
  }
  return coefficients;
}

Fq12 from_stated_basis(const std::array<Fq, 12>& coefficients) {
  const auto half = [&](std::size_t first) {
    const auto w = [&](std::size_t i) { return coefficients.at(first + i); };
    const Fq of_g2 = w(1) + w(2) + w(5);
    const Fq of_s = w(3) + w(4) + of_g2;
    return Fq6{{w(0) + w(3), of_s}, {w(1) + w(5) + of_s, w(3) + w(5)}, {of_g2, w(5)}};
  };
  return {half(0), half(6)};
}

}  // namespace pairbatch::pairing
