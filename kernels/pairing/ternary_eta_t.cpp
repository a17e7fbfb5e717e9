#include "kernels/pairing/ternary_eta_t.hpp"

#include "kernels/program/frobenius_matrix.hpp"

namespace pairbatch::pairing::ternary {
namespace {

Fq cube(Fq a) { return frobenius(a, 1); }

// Every function below is evaluated at psi(Q) = (rho - xQ, sigma yQ), and only up to a factor in
// GF(q^3), which the final power removes.

// The line through -P and -[q]P. Cost: 1M.
Fq6 chord(const Curve& curve, const Point& p, const Point& q) {
  const Fq slope = curve.field.degree() * curve.b * p.y;
  return {{p.y + slope * (p.x + q.x), q.y}, {-slope}};
}

// The function of one tripling, f_{3,V}. Cost: 2M + 2S.
Fq6 triple(const Curve& curve, const Point& v, const Point& q) {
  const Fq u = cube(v.x) + q.x + curve.b;
  return {{-square(u), cube(v.y) * q.y}, {-u}, {-1}};
}

// The function of two triplings, f_{9,V} with (X, Y) = [3]V, less the cube of a vertical line that
// divides it. Cost: 6M + S, given X^3 and xQ^3.
Fq6 nine(const Curve& curve, const Point& v, const Point& q) {
  const Fq u = v.x + q.x;
  const Fq u3 = cube(v.x) + cube(q.x);
  const Fq c = u3 - u - curve.b;
  const Fq uc = u * c;
  const Fq w = v.y * q.y;
  const Fq ww = square(w);
  const Fq wu = w * u;
  return {{curve.b - u3 + u * (ww - uc), wu * u + cube(w) - w}, {1 - uc - ww, wu}, {-c, w}};
}

Point tripled(const Curve& curve, const Point& v) {
  return {frobenius(v.x, 2) - curve.b, -frobenius(v.y, 2)};
}

// f_{T,P}(psi(Q)) for T = -mu 3^n - 1 and n = (m + 1)/2, which is f_{3^n, -mu P} times the chord.
// Cost of two triplings: 21M + 21S.
Fq6 miller_by_cubes(const Curve& curve, const Tower6& tower, const Point& p, const Point& q) {
  const int n = (curve.field.degree() + 1) / 2;
  Point v = tripled(curve, {p.x, -curve.mu() * p.y});
  const auto take_nine = [&] {
    const Fq6 factor = nine(curve, v, q);
    v = {frobenius(cube(v.x), 3) + curve.b, frobenius(v.y, 4)};
    return factor;
  };
  Fq6 f = n % 2 == 0 ? take_nine() : triple(curve, {p.x, -curve.mu() * p.y}, q);
  if (n % 2 == 1) v = tripled(curve, v);

  cube(q.x);  // recorded here, so that the loop need not repeat it
  program::repeat((n - 1) / 2, std::tie(f, v), [&] {
    const Fq6 raised = tower.frobenius(f, 2);
    f = tower.product(raised, take_nine());
  });
  return tower.product(f, chord(curve, p, q));
}

// The same value with the factors taken last to first. The accumulator is then never cubed: the
// powers fall on the coordinates, as roots of P's and cubes of Q's.
// Cost of two triplings: 21M + 6S + 4R.
Fq6 miller_by_roots(const Curve& curve, const Tower6& tower, const Point& p, Point q) {
  const int n = (curve.field.degree() + 1) / 2;
  Point v = {root(p.x) - (n - 1) * curve.b, (n % 2 == 0 ? 1 : -1) * curve.mu() * root(p.y)};
  const auto take_nine = [&] {
    const Fq6 factor = nine(curve, v, q);
    v = {frobenius(v.x, -2), frobenius(v.y, -2)};
    q = {cube(cube(q.x)), frobenius(q.y, 2)};
    return factor;
  };
  const Fq6 line = chord(curve, p, q);
  Fq6 f = tower.product(take_nine(), line);
  program::repeat(n / 2 - 1, std::tie(f, v, q), [&] { f = tower.product(f, take_nine()); });
  return n % 2 == 0 ? f : tower.product(f, triple(curve, v, q));
}

// u^(-mu 3^n) for a unitary u.
Fq6 signed_power(const Curve& curve, const Tower6& tower, const Fq6& u, int n) {
  return tower.power_q(tower.frobenius(u, n), curve.mu() == 1 ? 3 : 0);
}

// f^((q^6 - 1)/N) = f^((q^3 - 1)(q + 1)(q + 1 - mu 3^((m+1)/2))). Cost: 75M + I.
Fq6 final_power(const Curve& curve, const Tower6& tower, const Fq6& f) {
  const Fq6 w = tower.unitary_power_q_plus_1(tower.unitary_part(f));
  const Fq6 w_q_plus_1 = tower.unitary_power_q_plus_1(w);
  return tower.product(w_q_plus_1, signed_power(curve, tower, w, (curve.field.degree() + 1) / 2));
}

}  // namespace

// The four pairings are fixed powers of one another, and each power is a Frobenius map.
Fq6 pair(const Curve& curve, Pairing pairing, const Point& p, const Point& q) {
  const int m = curve.field.degree();
  const Tower6 tower(m, curve.b);
  const Fq6 eta_t =
      final_power(curve, tower,
                  has_sparse_roots(curve.field) ? miller_by_roots(curve, tower, p, q)
                                                : miller_by_cubes(curve, tower, p, q));
  if (pairing == Pairing::eta_t) return eta_t;
  // eta is the cube root of a conjugate of tate, so it takes one cube fewer.
  const int cubes = (m - 1) / 2 - (pairing == Pairing::eta ? 1 : 0);
  const int power_of_q = pairing == Pairing::tate ? 1 : pairing == Pairing::eta ? 5 : 6;
  return tower.power_q(signed_power(curve, tower, eta_t, cubes), power_of_q);
}

}  // namespace pairbatch::pairing::ternary
