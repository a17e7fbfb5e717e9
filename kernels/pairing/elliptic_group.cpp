#include "kernels/pairing/elliptic_group.hpp"

namespace pairbatch::pairing {

Projective EllipticGroup::from_element(const Element& element) {
  const auto [x, y] = element.point();
  return {x, y, element.is_point.bit};
}

// As 1/0 is 0, the identity comes out as zeros.
Element EllipticGroup::to_element(const Projective& p) {
  const Fq scale = inverse(p.z);
  return {.is_point = !is_zero(p.z), .coordinates = {p.x * scale, p.y * scale}};
}

Projective EllipticGroup::negative(const Projective& p) const {
  return {p.x, is_ternary_ ? -p.y : p.y + p.z, p.z};
}

// On either curve, a line of slope l through (x1, y1) and (x2, y2) meets it again at
//   x3 = l^2 - x1 - x2,   y3 = y1 + l(x3 - x1),
// and the sum is the negative of that. Here both points are put over one denominator z, and
// l = rise/run. The tangent's slope is x^2 + 1 on e2 and 1/y on e3, where no point has y = 0.
// Opposite points have run = 0, and so give z = 0 with no case of their own.
Projective EllipticGroup::add(const Projective& p, const Projective& q) const {
  const Fq z = p.z * q.z;
  const Fq x1 = p.x * q.z;
  const Fq y1 = p.y * q.z;
  const Fq x2 = q.x * p.z;
  const Fq y2 = q.y * p.z;

  const Mask is_tangent = is_zero(x2 - x1) & is_zero(y2 - y1);
  const Fq rise = select(is_tangent, is_ternary_ ? z : square(x1 + z), y2 - y1);
  const Fq run = select(is_tangent, is_ternary_ ? y1 : square(z), x2 - x1);

  const Fq run2 = square(run);
  const Fq run3 = is_ternary_ ? frobenius(run, 1) : run2 * run;
  const Fq x3 = square(rise) * z - (x1 + x2) * run2;  // over run^2 z
  const Projective third = {x3 * run, y1 * run3 + rise * (x3 - x1 * run2), run3 * z};
  return choose(is_zero(p.z), q, choose(is_zero(q.z), p, negative(third)));
}

// On e2, [2](x, y) = (x^4 + 1, y^4 + x^4), so [8](x, y) = (x^64 + 1, y^64 + x^64 + 1).
// On e3, [3](x, y) = (x^9 - b, -y^9), so [9](x, y) = (x^81 + b, y^81).
Projective EllipticGroup::times_radix(const Projective& p) const {
  const int steps = is_ternary_ ? 4 : 6;
  const Fq x = frobenius(p.x, steps);
  const Fq y = frobenius(p.y, steps);
  const Fq z = frobenius(p.z, steps);
  return is_ternary_ ? Projective{x + b_ * z, y, z} : Projective{x + z, y + x + z, z};
}

}  // namespace pairbatch::pairing
