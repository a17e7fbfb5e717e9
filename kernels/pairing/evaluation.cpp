#include "kernels/pairing/evaluation.hpp"

#include "kernels/duursma_lee/pairings.hpp"
#include "kernels/pairing/eta_t.hpp"
#include "kernels/pairing/optimal_eta.hpp"
#include "kernels/pairing/ternary_eta_t.hpp"
#include "kernels/prime/evaluation.hpp"
#include "kernels/trace_zero/pairings.hpp"
#include "kernels/weierstrass/pairings.hpp"

namespace pairbatch::pairing {
namespace {

template <class Pairings>
Evaluation in_genus_1(const Curve& curve, Method method, const Argument& p, const Argument& q) {
  const Point first = point_from<Fq>(p.coordinates);
  const Point second = point_from<Fq>(q.coordinates);
  return {status_of({p, is_on_curve(curve, first)}, {q, is_on_curve(curve, second)}),
          program::parts_of(Pairings(curve).pair(method, first, second))};
}

Mumford mumford_of(const Argument& argument) {
  const std::vector<Fq>& c = argument.coordinates;
  return {c[0], c[1], c[2], c[3]};
}

Mask is_on_genus_2(const Curve& curve, const Argument& argument) {
  const Mask as_point = is_on_curve(curve, point_from<Fq>(argument.coordinates));
  if (!argument.is_wide()) return as_point;
  return choose(argument.has_points[1], is_on_curve(curve, mumford_of(argument)), as_point);
}

Divisor as_divisor(const Argument& argument) {
  const auto [x, y] = point_from<Fq>(argument.coordinates);
  if (!argument.is_wide()) return {{x, y}};
  // Twice the point (x, y) has u = (X + x)^2, and any v that is y at x will do for splitting it.
  const Mask general = argument.has_points[1];
  const Mumford given = mumford_of(argument);
  const Mumford widened = {select(general, given.u1, 0), select(general, given.u0, square(x)),
                           select(general, given.v1, 0), select(general, given.v0, y)};
  return {split(widened), true, !general};
}

Evaluation in_genus_2(const Curve& curve, Method method, const Argument& p, const Argument& q) {
  const Fq status = status_of({p, is_on_genus_2(curve, p)}, {q, is_on_genus_2(curve, q)});
  const Divisor first = as_divisor(p);
  return {status, program::parts_of(in_stated_basis(pair(curve, method, first, as_divisor(q))))};
}

}  // namespace

Evaluation evaluate(const Curve& curve, Method method, const Argument& p, const Argument& q) {
  switch (curve.family) {
    case Family::e2:
      return in_genus_1<BinaryPairings<Fq>>(curve, method, p, q);
    case Family::e3:
      return in_genus_1<ternary::Pairings<Fq>>(curve, method, p, q);
    case Family::h2:
      return in_genus_2(curve, method, p, q);
    case Family::dl:
      return duursma_lee::evaluate(curve, method.pairing, p, q);
    case Family::tz2:
    case Family::tz3:
      return trace_zero::evaluate(curve, method, p, q);
    case Family::bls12:
    case Family::bn:
      return prime::evaluate(curve, method.pairing, p, q);
    default:
      return weierstrass::evaluate(curve, method.algorithm, p, q);
  }
}

}  // namespace pairbatch::pairing
