#include "kernels/pairing/supersingular/element.hpp"

#include "kernels/pairing/common/results.hpp"

namespace pairbatch::pairing {

Mask is_on_curve(const Curve& curve, const Element& element) {
  const Mask as_point = is_on_curve(curve, element.point());
  if (element.is_general.bit.is_known_zero()) return as_point;
  return choose(element.is_general, is_on_curve(curve, element.mumford()), as_point);
}

Element read_element(const Curve& curve, std::uint32_t offset) {
  const std::uint32_t width = curve.field.bytes();
  Element element = {.is_point = program::byte_equals(offset, 1)};
  if (curve.genus() == 2) element.is_general = program::byte_equals(offset, general_tag);
  element.coordinates.resize(std::max(curve.coordinates(), 4U));
  for (std::uint32_t i = 0; i < curve.coordinates(); ++i) {
    element.coordinates.at(i) =
        program::read(offset + 1 + i * width, width, curve.field.top_bits());
  }
  return element;
}

void write_element(const Curve& curve, std::uint32_t offset, const Element& element) {
  write_tagged(curve, {element.tag(), element.coordinates}, offset);
}

}  // namespace pairbatch::pairing
