// Cantor's algorithm on y^2 + y = f, to add (u, v) and (w, v').
//
// Let k = (f + v^2 + v)/u. Unless a point of one divisor is opposite to a point of the other, all
// of their points lie on y = v + us, for the one s of lower degree than w that has
//   s u = v + v'   and   s (v + v' + 1) = k   modulo w.
// The first congruence passes through the points, and the second touches the curve at shared ones.
// The other points of y = v + us lie over the roots of (k + s + s^2 u)/w, and the sum is their
// negative. If two points are opposite, they cancel, and the sum is what is left.

#include "kernels/pairing/supersingular/jacobian_group.hpp"

#include <functional>

#include "kernels/algebra/univariate.hpp"

namespace pairbatch::pairing {
namespace {

struct General {
  explicit General(const Mumford& d) : u{{d.u0, d.u1, 1}}, v{{d.v0, d.v1}} {}

  // The constant term of f would reach only the remainder.
  [[nodiscard]] Univariate k() const { return (Univariate{{0, 0, 0, 1, 0, 1}} + v * v + v) / u; }

  // What is left without the point over this root of u.
  [[nodiscard]] Point without(Fq root) const { return {root + u[1], v.at(root + u[1])}; }

  // The polynomial whose roots lie under the other points of y = v + us.
  [[nodiscard]] Univariate residual(const Univariate& s, const Univariate& w) const {
    return (k() + s + s * s * u) / w;
  }

  Univariate u;
  Univariate v;
};

// Each lane needs the inverse of one case's denominator only, so the cases share an inversion.
struct Case {
  Fq denominator;
  std::function<Element(Fq reciprocal)> sum;
};

// The negative of the points of y = curve(x) over the roots of a monic quadratic.
Element reflected(const Univariate& curve, const Univariate& u) {
  const Univariate v = (curve + 1) % u;
  return Element::of(Mumford{u[1], u[0], v[1], v[0]});
}

// p + q, given 1/(p.x + q.x) if that exists: v is the chord, or the tangent.
Element join(const Point& p, const Point& q, Fq reciprocal) {
  const Mask same_x = is_zero(p.x + q.x);
  const Fq slope = select(same_x, slope_at(p.x), (p.y + q.y) * reciprocal);
  const Element both = Element::of(Mumford{p.x + q.x, p.x * q.x, slope, p.y + slope * p.x});
  return choose(same_x & !is_zero(p.y + q.y), Element(), both);
}

Case point_plus_point(const Point& p, const Point& q) {
  return {p.x + q.x, [=](Fq reciprocal) { return join(p, q, reciprocal); }};
}

// Here w is linear, so s is a constant, and the residual is a monic quadratic. Over a root of u,
// v + v' is 0 if p is a point of a, and 1 if -p is.
Case general_plus_point(const General& a, const Point& p) {
  const Fq u_at_p = a.u.at(p.x);
  return {u_at_p, [=](Fq reciprocal) {
            const Mask over_a_root = is_zero(u_at_p);
            const Fq gap = a.v.at(p.x) + p.y;
            const Univariate s = {{select(over_a_root, a.k().at(p.x), gap * reciprocal)}};
            return choose(over_a_root & !is_zero(gap), Element::of(a.without(p.x)),
                          reflected(a.v + a.u * s, a.residual(s, {{p.x, 1}})));
          }};
}

// s factor = value, modulo a quadratic w.
struct Congruence {
  Univariate factor;
  Univariate value;

  // The factor with the roots of w exchanged, and its product with the factor.
  [[nodiscard]] Univariate conjugate(const Univariate& w) const {
    return factor + factor[1] * w[1];
  }
  [[nodiscard]] Fq norm(const Univariate& w) const {
    return factor[0] * conjugate(w)[0] + square(factor[1]) * w[0];
  }

  auto parts() { return std::tie(factor, value); }
};

// The factors of the two congruences vanish together only under opposite points. Otherwise each
// root of w spoils at most one of the first, the second and their sum, so one can be solved.
Congruence solvable_congruence(const General& a, const General& b) {
  const Congruence passing = {a.u % b.u, a.v + b.v};
  const Congruence touching = {a.v + b.v + 1, a.k() % b.u};
  const Congruence both = {passing.factor + touching.factor, passing.value + touching.value};
  return choose(is_zero(passing.norm(b.u)), choose(is_zero(touching.norm(b.u)), both, touching),
                passing);
}

// The residual's leading coefficient is s1^2, so one inverse serves for the norm and for s1. If
// s1 = 0, the residual is linear and monic, and the sum is a point.
Case four_points(const General& a, const General& b, const Congruence& congruence) {
  const Fq norm = congruence.norm(b.u);
  const Univariate s_by_norm = congruence.value * congruence.conjugate(b.u) % b.u;
  const Mask gives_point = is_zero(s_by_norm[1]);
  const Fq leading = select(gives_point, 1, s_by_norm[1]);
  return {
      norm * leading, [=](Fq reciprocal) {
        const Univariate s = s_by_norm * (reciprocal * leading);
        const Univariate curve = a.v + a.u * s;
        const Univariate residual = a.residual(s, b.u);
        const Univariate monic = residual * square(reciprocal * square(norm));
        const Point point = {residual[0],
                             Univariate{{curve[0], curve[1], s[0]}}.at(residual[0]) + 1};
        return choose(gives_point, Element::of(point), reflected(curve, {{monic[0], monic[1], 1}}));
      }};
}

// The opposite points lie over the root of u + w, whose leading coefficient is also the distance in
// x between the two that are left. If u = w, they lie over the root of v + v' + 1. If that is 0 as
// well, then a = -b, and any x leaves two values of y that join() takes for opposite.
Case cancelling(const General& a, const General& b) {
  const Univariate difference = a.u % b.u;
  const Univariate line = choose(is_zero(difference[1]), a.v + b.v + 1, difference);
  return {line[1], [=](Fq reciprocal) {
            const Fq root = line[0] * reciprocal;
            return join(a.without(root), b.without(root), reciprocal);
          }};
}

Case either(Mask mask, const Case& if_set, const Case& if_clear) {
  return {select(mask, if_set.denominator, if_clear.denominator), [=](Fq reciprocal) {
            const Element sum_if_set = if_set.sum(reciprocal);
            return choose(mask, sum_if_set, if_clear.sum(reciprocal));
          }};
}

Case general_plus_general(const General& a, const General& b) {
  const Congruence congruence = solvable_congruence(a, b);
  return either(is_zero(congruence.norm(b.u)), cancelling(a, b), four_points(a, b, congruence));
}

}  // namespace

Element JacobianGroup::negative(const Element& a) {
  Element opposite = a;
  opposite.coordinates[1] = a.point().y + a.is_point.bit;
  opposite.coordinates[3] = a.mumford().v0 + a.is_general.bit;
  return opposite;
}

Element JacobianGroup::add(const Element& a, const Element& b) {
  const Mask in_order = a.is_general | b.is_identity();
  const Element heavy = choose(in_order, a, b);
  const Element light = choose(in_order, b, a);
  const General general(heavy.mumford());
  const Case found =
      either(light.is_general, general_plus_general(general, General(light.mumford())),
             either(heavy.is_general, general_plus_point(general, light.point()),
                    point_plus_point(heavy.point(), light.point())));
  return choose(light.is_identity(), heavy, found.sum(inverse(found.denominator)));
}

// Section 4 of docs/maths-small-characteristic.md. [8] is a Frobenius map and a map of order 4, and
// both keep the weight.
Element JacobianGroup::shifted(Element a, int times) {
  for (int i = 0; i < times % 4; ++i) {
    const auto [x, y] = a.point();
    const auto [u1, u0, v1, v0] = a.mumford();
    const Element point = Element::of(Point{x + 1, y + square(x) + 1});
    const Element general = Element::of(Mumford{u1, u0 + u1 + 1, v1 + u1, v0 + v1 + u0 + u1 + 1});
    a = choose(a.is_general, general, choose(a.is_point, point, Element()));
  }
  const int n = 6 * times % program::current_field().degree();
  for (Fq& coordinate : a.coordinates) coordinate = frobenius(coordinate, n);
  return a;
}

}  // namespace pairbatch::pairing
