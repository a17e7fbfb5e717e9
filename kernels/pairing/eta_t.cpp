#include "kernels/pairing/eta_t.hpp"

namespace pairbatch::pairing {
namespace {

// Every function below is evaluated at psi(Q) = (xQ + s^2, yQ + s xQ + t), and only up to a
// factor in GF(q^2), which the final power removes.

// The line through -P and -[q]P. Cost: 1M.
Fq4 chord(const Curve& curve, const Point& p, const Point& q) {
  const Fq slope = p.x + (curve.field.degree() % 4 == 3 ? 1 : 0);
  return {{slope * (p.x + q.x + 1) + p.y + q.y + 1, slope + q.x}, {1}};
}

// The tangent at the point whose coordinates' squares are v2. Cost: 1M.
Fq4 tangent(const Curve& curve, const Point& v2, const Point& q) {
  const Fq slope = v2.x + 1;
  return {{slope * (q.x + 1) + v2.y + q.y + curve.b, slope + q.x}, {1}};
}

// The function of two doublings, f_{4,V} with (X, Y) = [2]V: the product of two tangents, less
// the square of a vertical line that divides it. Cost: 2M + S, given X^2 and xQ^2.
Fq4 quad(const Point& v, Fq x_squared, const Point& q) {
  const Fq e = v.x + q.x + 1;
  const Fq e_squared = x_squared + square(q.x) + 1;
  const Fq w = v.x * (q.x + 1);
  const Fq d = v.y + q.y;
  return {{square(w + q.x) + e * d, w + e_squared + v.x + d + 1}, {e, 1}};
}

// f_{T,P}(psi(Q)) for T = -mu 2^n - 1 and n = (m + 1)/2.
//
// The factors are taken last to first. The accumulator is then never squared: the powers fall on
// the coordinates, as roots of P's and squares of Q's. The loop carries the squares of (X, Y),
// since quad needs X^2 and it lies on the way from one X to the next.
//
// Cost of two doublings: 10M + 5S + 4R.
Fq4 miller(const Curve& curve, const Point& p, Point q) {
  const int n = (curve.field.degree() + 1) / 2;
  Fq4 f = chord(curve, p, q);

  // T is negative if mu = 1, which negates P. Doubling n - 1 times is a power of the
  // coordinates, which the reversed order absorbs, and this map of order 4.
  Point v2 = {p.x, p.y + (curve.mu() == 1 ? 1 : 0)};
  for (int i = 0; i < (n - 1) % 4; ++i) v2 = {v2.x + 1, v2.y + v2.x};

  Fq y = root(v2.y);
  program::repeat(n / 2, std::tie(f, v2.x, y, q.x, q.y), [&] {
    const Fq x = root(v2.x);
    f = f * quad({x, y}, v2.x, q);
    v2.x = root(x);
    y = frobenius(y, -2);
    q = {square(square(q.x)), frobenius(q.y, 2)};
  });
  return n % 2 == 0 ? f : f * tangent(curve, {v2.x, square(y)}, q);
}

Fq4 product(const Fq4& x, const Fq4& y) { return x * y; }

// u^(-mu 2^n) for a unitary u.
Fq4 signed_power(const Curve& curve, const Fq4& u, int n) {
  const Fq4 power = frobenius(u, n);
  return curve.mu() == 1 ? conjugate(power) : power;
}

// f^((q^4 - 1)/N) = f^((q^2 - 1)(q + 1 - mu 2^((m+1)/2))). Cost: 30M + I.
Fq4 final_power(const Curve& curve, const Fq4& f) {
  const int m = curve.field.degree();
  const Fq4 u = unitary_part(f);
  const Fq4 u_q_plus_1 = program::call(product, u, power_q(u, m, 1));
  return program::call(product, u_q_plus_1, signed_power(curve, u, (m + 1) / 2));
}

}  // namespace

// The four pairings are fixed powers of one another, and each power is a Frobenius map.
Fq4 pair(const Curve& curve, Pairing pairing, const Point& p, const Point& q) {
  const int m = curve.field.degree();
  const Fq4 eta_t = final_power(curve, miller(curve, p, q));
  if (pairing == Pairing::tate) return power_q(eta_t, m, 1);
  if (pairing == Pairing::eta) return frobenius(eta_t, -1);
  if (pairing == Pairing::r_ate) return signed_power(curve, eta_t, (m - 1) / 2);
  return eta_t;
}

}  // namespace pairbatch::pairing
