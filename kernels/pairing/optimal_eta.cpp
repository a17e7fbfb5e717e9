#include "kernels/pairing/optimal_eta.hpp"

#include <array>

namespace pairbatch::pairing {
namespace {

// A function's value at psi(Q), up to a factor in GF(q^6), for each point of a twin:
// (c[0] + c[1] s) + (c[2] + c[3] s) g + c[4] g^2 + (c[5] + n g) s0.
struct Factor {
  std::array<Twin, 6> c;
  int n;

  [[nodiscard]] Sparse12 part(Fq Twin::*member, int its_n) const {
    return {{{c[0].*member, c[1].*member}, {c[2].*member, c[3].*member}, {c[4].*member}},
            c[5].*member,
            its_n};
  }
};

// f_{8,R}, where r holds the 8th powers of R's coordinates: the papers' product of two functions,
// less the square of its vertical factor. Cost: 4 products.
Factor oct(const Curve& curve, const TwinPoint& r, const TwinPoint& q) {
  const Twin e = r.x + q.x;
  const Twin r_x2 = square(r.x);
  const Twin q_x2 = square(q.x);
  const Twin e2 = r_x2 + q_x2;
  const Twin e3 = e * e2;
  const Twin h = e2 + e + 1;
  const Twin j = square(e2) + e3 + e;
  const Twin w = (r_x2 + r.x) * (q_x2 + q.x);
  const Twin c = square(r.x * q.x) + r.y + q.y + curve.b;
  return {{h * (c + 1) + square(w), j, j + c, e2 + 1, w + e3 + h + 1, h}, 1};
}

// y + X x^2 + (X^2 + X) x + X^2 + Y + b, which vanishes twice at the point whose coordinates'
// squares are (X, Y). Cost: 2 products.
Factor tangent_parabola(const Curve& curve, const TwinPoint& v2, const TwinPoint& q) {
  const Twin x2 = square(v2.x);
  const Twin q_x2 = square(q.x);
  const Twin at_q = (v2.x * q.x + x2 + v2.x) * q.x + x2 + v2.y + curve.b + q.y;
  return {{at_q + q_x2, x2 + q_x2, q_x2 + v2.x, 0, x2 + q.x, 1}, 0};
}

// [8](x, y) = (x^64 + 1, y^64 + x^128 + 1).
TwinPoint octuple(const TwinPoint& r) {
  const Twin x = frobenius(square(r.x), 5) + 1;
  return {x, frobenius(r.y, 6) + square(x)};
}

Fq12 product(const Fq12& x, const Fq12& y) { return x * y; }
Fq12 shared_product(const Fq12& x, const Fq12& y) { return program::call(product, x, y); }

// The Miller value is a product over every pair of one point of p and one of q. A slot holds one
// such pair, or as twins two; only two wide arguments need a second slot.
class MillerLoop {
 public:
  MillerLoop(const Curve& curve, const Divisor& p, const Divisor& q)
      : curve_(curve), p_is_wide_(p.is_wide), has_twins_(p.is_wide || q.is_wide) {
    tau_ = p.points.x.tau.bit.is_known_zero() ? q.points.x.tau : p.points.x.tau | q.points.x.tau;
    p_[0] = p.points;
    q_[0] = q.points;
    if (!p.is_wide || !q.is_wide) return;
    slots_ = 2;
    for (const int slot : {0, 1}) {
      p_.at(static_cast<std::size_t>(slot)) = in_slot(p.points, slot, 0);
      q_.at(static_cast<std::size_t>(slot)) = in_slot(q.points, slot, slot);
    }
  }

  // With n the integer nearest m/6, A is the value after n octuplings and F after 2n.
  [[nodiscard]] Fq12 optimal() const {
    const int m = curve_.field.degree();
    const int n = (m + 1) / 6;
    Points r;
    for (std::size_t i = 0; i < slots_; ++i) r[i] = {frobenius(p_[i].x, 3), frobenius(p_[i].y, 3)};
    Fq12 a;
    Fq12 f = {{{1}}};
    // One loop serves both halves, so that an FPGA's microcode holds its body once.
    program::repeat(2, std::tie(a, f, r[0], r[1]), [&] {
      a = f;
      f = octuplings(n, f, r);
    });
    if (curve_.mu() == -1) a = conjugate(a);
    if (m % 6 == 1) f = frobenius(f, 1);
    f = shared_product(power_q(shared_product(f, a), m, 3), a);

    for (std::size_t i = 0; i < slots_; ++i) {
      const auto& [x, y] = p_[i];
      const TwinPoint v2 = m % 6 == 1 ? TwinPoint{root(x) + 1, root(y) + x + (n + (m + 1) / 2)}
                                      : TwinPoint{square(x), square(y)};
      f = times(f, tangent_parabola(curve_, v2, q_[i]), shared_product);
    }
    return m % 6 == 1 ? f : frobenius(f, -1);
  }

 private:
  using Points = std::array<TwinPoint, 2>;

  // Slot j pairs p with q's points exchanged j times. But twins must share one tau, so where only
  // the other argument's points are conjugate, this one gives its point number j alone.
  [[nodiscard]] TwinPoint in_slot(const TwinPoint& points, int slot, int exchanges) const {
    const Mask alone = {tau_.bit + points.x.tau.bit};
    const auto place = [&](const Twin& z) {
      return select(alone, Twin(z.c0 + z.c1 * slot, 0, tau_),
                    Twin(z.c0 + z.c1 * exchanges, z.c1, tau_));
    };
    return {place(points.x), place(points.y)};
  }

  // Advances r. Cost of one: 38M for DD, 78M with one wide argument, and 162M with two.
  [[nodiscard]] Fq12 octuplings(int count, Fq12 f, Points& r) const {
    program::repeat(count, std::tie(f, r[0], r[1]), [&] {
      f = frobenius(f, 3);
      for (std::size_t i = 0; i < slots_; ++i) {
        // The recorder cannot see that a coefficient is still 0 on every turn.
        if (!p_is_wide_) r[i] = {r[i].x.c0, r[i].y.c0};
        f = times(f, oct(curve_, r[i], q_[i]), product);
        r[i] = octuple(r[i]);
      }
    });
    return f;
  }

  // For a twin h0 + h1 theta, the product of its two values is h0 (h0 + h1) + tau h1^2.
  [[nodiscard]] Fq12 times(const Fq12& f, const Factor& factor,
                           decltype(product)* dense_product) const {
    const Sparse12 h0 = factor.part(&Twin::c0, factor.n);
    if (!has_twins_) return f * h0;
    const Sparse12 h1 = factor.part(&Twin::c1, 0);
    const Fq12 norm = h0 * Sparse12{h0.a + h1.a, h0.b + h1.b, h0.n};
    return dense_product(f, norm + frobenius(select(tau_, h1.dense(), {}), 1));
  }

  const Curve& curve_;
  bool p_is_wide_;
  bool has_twins_;
  Mask tau_;
  std::size_t slots_ = 1;
  Points p_;
  Points q_;
};

// u^(-mu 2^((m+1)/2)) for a unitary u.
Fq12 half_power(const Curve& curve, const Fq12& u) {
  const Fq12 power = frobenius(u, (curve.field.degree() + 1) / 2);
  return curve.mu() == 1 ? conjugate(power) : power;
}

// f^((q^6 - 1)(q^2 + 1)(q^2 + (q + 1)(1 - mu 2^((m+1)/2)))). Cost: at most 267M + I.
Fq12 final_power(const Curve& curve, const Fq12& f) {
  const int m = curve.field.degree();
  const Fq12 u = unitary_part(f);
  const Fq12 v = shared_product(u, power_q(u, m, 2));
  const Fq12 w = shared_product(v, power_q(v, m, 1));
  const Fq12 most = shared_product(power_q(v, m, 2), w);
  return shared_product(most, half_power(curve, w));
}

}  // namespace

// The other pairings are fixed powers of opt-eta, and cost less that way than by their own loops.
Fq12 pair(const Curve& curve, Pairing pairing, const Divisor& p, const Divisor& q) {
  // The pairings are symmetric, and the loop squares p's coordinates, so p should be the narrow
  // one.
  if (p.is_wide && !q.is_wide) return pair(curve, pairing, q, p);

  const int m = curve.field.degree();
  Fq12 f = MillerLoop(curve, p, q).optimal();
  for (const Divisor& side : {p, q}) {
    if (side.is_wide) f = select(side.is_doubled, frobenius(f, -1), f);
  }
  const Fq12 v = final_power(curve, f);
  if (pairing == Pairing::opt_eta) return v;

  const Fq12 tate = shared_product(v, shared_product(power_q(v, m, 5), power_q(v, m, 10)));
  if (pairing == Pairing::tate) return tate;
  const Fq12 u = power_q(tate, m, 9);
  if (pairing == Pairing::eta) return frobenius(u, -1);
  const Fq12 u_q_plus_1 = shared_product(u, power_q(u, m, 1));
  return shared_product(u_q_plus_1, half_power(curve, u));
}

}  // namespace pairbatch::pairing
