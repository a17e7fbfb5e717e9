// Any element of the group of an e2, e3 or h2 curve, in each lane, as the raw layout holds it.
#pragma once

#include <array>

#include "kernels/pairing/divisor.hpp"
#include "kernels/pairing/point.hpp"

namespace pairbatch::pairing {

// At most one mask is set, and neither for the identity, which is what {} makes. Coordinates that
// are not in use are 0, so each element has one form.
struct Element {
  Mask is_point = {};
  Mask is_general = {};
  std::array<Fq, 4> coordinates = {};

  static Element of(const Point& p) { return {{1}, {0}, {p.x, p.y}}; }
  static Element of(const Mumford& d) { return {{0}, {1}, {d.u1, d.u0, d.v1, d.v0}}; }

  [[nodiscard]] Mask is_identity() const { return !(is_point | is_general); }
  [[nodiscard]] Point point() const { return {coordinates[0], coordinates[1]}; }
  [[nodiscard]] Mumford mumford() const {
    return {coordinates[0], coordinates[1], coordinates[2], coordinates[3]};
  }

  auto parts() { return std::tie(is_point, is_general, coordinates); }
};

// The bytes must be those of a valid element: nothing is tested.
Element read_element(const Curve& curve, std::uint32_t offset);
void write_element(const Curve& curve, std::uint32_t offset, const Element& element);

// select(), on every part of a structure.
template <class Structure>
Structure choose(Mask mask, Structure if_set, const Structure& if_clear) {
  const std::vector<Fq> others = program::parts_of(if_clear);
  auto other = others.begin();
  program::for_each_part(if_set, [&](Fq& part) { part = select(mask, part, *other++); });
  return if_set;
}

}  // namespace pairbatch::pairing
