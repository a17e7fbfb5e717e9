#include "kernels/pairing/supersingular/element.hpp"

namespace pairbatch::pairing {

Mask is_on_curve(const Curve& curve, const Element& element) {
  const Mask as_point = is_on_curve(curve, element.point());
  if (element.is_general.bit.is_known_zero()) return as_point;
  return choose(element.is_general, is_on_curve(curve, element.mumford()), as_point);
}

}  // namespace pairbatch::pairing
