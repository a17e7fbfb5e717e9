#include "kernels/pairing/element.hpp"

namespace pairbatch::pairing {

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
  const std::uint32_t width = curve.field.bytes();
  program::write_byte(offset, select(element.is_general, program::byte_constant(general_tag),
                                     element.is_point.bit));
  for (std::uint32_t i = 0; i < curve.coordinates(); ++i) {
    program::write(offset + 1 + i * width, width, element.coordinates.at(i));
  }
}

}  // namespace pairbatch::pairing
