#include "kernels/pairing/supersingular/elliptic_group.hpp"

#include "kernels/algebra/point_field.hpp"

namespace pairbatch::pairing {

template <class F>
auto EllipticGroup<F>::from_element(const Element& element) -> Member {
  const auto [x, y] = point_from<F>(element.coordinates);
  return {x, y, F(element.is_point.bit)};
}

// As 1/0 is 0, the identity comes out as zeros.
template <class F>
Element EllipticGroup<F>::to_element(const Member& p) {
  const F scale = inverse(p.z);
  return Element::of(!is_zero(p.z), program::parts_of(Affine<F>{p.x * scale, p.y * scale}));
}

template <class F>
auto EllipticGroup<F>::negative(const Member& p) const -> Member {
  return {p.x, is_ternary_ ? -p.y : p.y + p.z, p.z};
}

// On either curve, a line of slope l through (x1, y1) and (x2, y2) meets it again at
//   x3 = l^2 - x1 - x2,   y3 = y1 + l(x3 - x1),
// and the sum is the negative of that. Here both points are put over one denominator z, and
// l = rise/run. The tangent's slope is x^2 + 1 on e2 and 1/y on e3, where no point has y = 0.
// Opposite points have run = 0, and so give z = 0 with no case of their own.
template <class F>
auto EllipticGroup<F>::add(const Member& p, const Member& q) const -> Member {
  const F z = p.z * q.z;
  const F x1 = p.x * q.z;
  const F y1 = p.y * q.z;
  const F x2 = q.x * p.z;
  const F y2 = q.y * p.z;

  const Mask is_tangent = is_zero(x2 - x1) & is_zero(y2 - y1);
  const F rise = select(is_tangent, is_ternary_ ? z : F(square(x1 + z)), y2 - y1);
  const F run = select(is_tangent, is_ternary_ ? y1 : F(square(z)), x2 - x1);

  const F run2 = square(run);
  const F run3 = is_ternary_ ? frobenius(run, 1) : run2 * run;
  const F x3 = square(rise) * z - (x1 + x2) * run2;  // over run^2 z
  const Member third = {x3 * run, y1 * run3 + rise * (x3 - x1 * run2), run3 * z};
  return choose(is_zero(p.z), q, choose(is_zero(q.z), p, negative(third)));
}

// [2](x, y) = (x^4 + 1, y^4 + x^4) in characteristic 2, and [3](x, y) = (x^9 - b, -y^9) in
// characteristic 3. Each is a Frobenius map, and then a map of order 4 or 6.
template <class F>
auto EllipticGroup<F>::shifted(const Member& p, int times) const -> Member {
  const int n = 2 * times % m_;
  Member q = {frobenius(p.x, n), frobenius(p.y, n), frobenius(p.z, n)};
  for (int i = 0; i < times % (is_ternary_ ? 6 : 4); ++i) {
    q = is_ternary_ ? Member{q.x - b_ * q.z, -q.y, q.z} : Member{q.x + q.z, q.y + q.x, q.z};
  }
  return q;
}

template class EllipticGroup<Fq>;
template class EllipticGroup<Fqn<3>>;
template class EllipticGroup<Fqn<5>>;

}  // namespace pairbatch::pairing
