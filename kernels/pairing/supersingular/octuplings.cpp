#include "kernels/pairing/supersingular/octuplings.hpp"

namespace pairbatch::pairing {
namespace {

// [8](x, y) = (x^64 + 1, y^64 + x^128 + 1).
TwinPoint octuple(const TwinPoint& r) {
  const Twin x = frobenius(square(r.x), 5) + 1;
  return {x, frobenius(r.y, 6) + square(x)};
}

Fq12 product(const Fq12& x, const Fq12& y) { return x * y; }

}  // namespace

Fq12 shared_product(const Fq12& x, const Fq12& y) { return program::call(product, x, y); }

// A value for each point of a twin:
// (c[0] + c[1] s) + (c[2] + c[3] s) g + c[4] g^2 + (c[5] + n g) s0.
struct Octuplings::Factor {
  std::array<Twin, 6> c;
  int n;

  [[nodiscard]] Sparse12 part(Fq Twin::*member, int its_n) const {
    return {{{c[0].*member, c[1].*member}, {c[2].*member, c[3].*member}, {c[4].*member}},
            c[5].*member,
            its_n};
  }
};

Octuplings::Octuplings(const Curve& curve, const Divisor& p, const Divisor& q)
    : b_(curve.b), p_is_wide_(p.is_wide), has_twins_(p.is_wide || q.is_wide) {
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

// Slot j pairs p with q's points exchanged j times. But twins must share one tau, so where only
// the other argument's points are conjugate, this one gives its point number j alone.
TwinPoint Octuplings::in_slot(const TwinPoint& points, int slot, int exchanges) const {
  const Mask alone = {tau_.bit + points.x.tau.bit};
  const auto place = [&](const Twin& z) {
    return select(alone, Twin(z.c0 + z.c1 * slot, 0, tau_),
                  Twin(z.c0 + z.c1 * exchanges, z.c1, tau_));
  };
  return {place(points.x), place(points.y)};
}

auto Octuplings::raised(const Points& points, int n) const -> Points {
  Points powers;
  for (std::size_t i = 0; i < slots_; ++i) {
    powers[i] = {frobenius(points[i].x, n), frobenius(points[i].y, n)};
  }
  return powers;
}

// f_{8,R}, where r holds the 8th powers of R's coordinates: the papers' product of two functions,
// less the square of its vertical factor. Cost: 4 products.
auto Octuplings::oct(const TwinPoint& r, const TwinPoint& q) const -> Factor {
  const Twin e = r.x + q.x;
  const Twin r_x2 = square(r.x);
  const Twin q_x2 = square(q.x);
  const Twin e2 = r_x2 + q_x2;
  const Twin e3 = e * e2;
  const Twin h = e2 + e + 1;
  const Twin j = square(e2) + e3 + e;
  const Twin w = (r_x2 + r.x) * (q_x2 + q.x);
  const Twin c = square(r.x * q.x) + r.y + q.y + b_;
  return {{h * (c + 1) + square(w), j, j + c, e2 + 1, w + e3 + h + 1, h}, 1};
}

Fq12 Octuplings::walk(int count, Fq12 f, Points& r) const {
  program::repeat(count, std::tie(f, r[0], r[1]), [&] {
    f = frobenius(f, 3);
    for (std::size_t i = 0; i < slots_; ++i) {
      // The tracer cannot see that a coefficient is still 0 on every turn.
      if (!p_is_wide_) r[i] = {r[i].x.c0, r[i].y.c0};
      f = times(f, oct(r[i], q_[i]), product);
      r[i] = octuple(r[i]);
    }
  });
  if (!p_is_wide_) r[0] = {r[0].x.c0, r[0].y.c0};
  return f;
}

Fq12 Octuplings::times(Fq12 f, const Points& points,
                       const std::function<Cubic(const TwinPoint&)>& function) const {
  for (std::size_t i = 0; i < slots_; ++i) {
    const auto [b3, b2, b1, b0] = function(points[i]);
    const auto& [x, y] = q_[i];
    const Twin x2 = square(x);
    const Twin z = b2 + b1 + b3 * (x2 + x);
    const Twin at_q = ((b3 * x + b2) * x + b1) * x + b0 + y;
    const Factor factor = {{at_q + b3 + x2, z + x2 + b3, x2 + b2 + b3 * (x + 1), b3, z + x, 1}, 0};
    f = times(f, factor, shared_product);
  }
  return f;
}

// For a twin h0 + h1 theta, the product of its two values is h0 (h0 + h1) + tau h1^2.
Fq12 Octuplings::times(const Fq12& f, const Factor& factor,
                       decltype(shared_product)* dense_product) const {
  const Sparse12 h0 = factor.part(&Twin::c0, factor.n);
  if (!has_twins_) return f * h0;
  const Sparse12 h1 = factor.part(&Twin::c1, 0);
  const Fq12 norm = h0 * Sparse12{h0.a + h1.a, h0.b + h1.b, h0.n};
  return dense_product(f, norm + frobenius(select(tau_, h1.dense(), {}), 1));
}

}  // namespace pairbatch::pairing
