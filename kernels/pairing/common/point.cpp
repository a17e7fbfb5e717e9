#include "kernels/pairing/common/point.hpp"

#include "kernels/pairing/common/divisor.hpp"

namespace pairbatch::pairing {

Mask is_on_curve(const Curve& curve, const Point& point) {
  const auto& [x, y] = point;
  if (curve.genus() == 1) return is_on_elliptic_curve(curve, point);
  return is_zero(square(y) + y + right_hand_side(curve, x).c0);
}

}  // namespace pairbatch::pairing
