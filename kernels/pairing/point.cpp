#include "kernels/pairing/point.hpp"

#include "kernels/pairing/divisor.hpp"

namespace pairbatch::pairing {

Mask is_on_curve(const Curve& curve, const Point& point) {
  const auto& [x, y] = point;
  if (curve.family == Family::e3) return is_zero(square(y) - frobenius(x, 1) + x - curve.b);
  return is_zero(square(y) + y + right_hand_side(curve, x).c0);
}

}  // namespace pairbatch::pairing
