// Any element of the group of a curve in characteristic 2 or 3, in each lane, as the raw layout
// holds it.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/pairing/common/argument.hpp"
#include "kernels/pairing/common/divisor.hpp"
#include "kernels/pairing/common/point.hpp"

namespace pairbatch::pairing {

// At most one mask is set, and neither for the identity, which is what {} makes. Coordinates that
// are not in use are 0, so each element has one form.
struct Element {
  Mask is_point = {};
  Mask is_general = {};
  std::vector<Fq> coordinates = std::vector<Fq>(4);

  static Element of(Mask is_point, std::vector<Fq> coordinates) {
    coordinates.resize(std::max<std::size_t>(coordinates.size(), 4));
    return {is_point, {0}, std::move(coordinates)};
  }
  static Element of(const Argument& given) {
    return {given.has_points[0], given.is_wide() ? given.has_points[1] : Mask(), given.coordinates};
  }
  static Element of(const Point& p) { return of({1}, {p.x, p.y}); }
  static Element of(const Mumford& d) { return {{0}, {1}, {d.u1, d.u0, d.v1, d.v0}}; }

  [[nodiscard]] Mask is_identity() const { return !(is_point | is_general); }
  [[nodiscard]] Fq tag() const {
    return select(is_general, program::byte_constant(general_tag), is_point.bit);
  }
  [[nodiscard]] Point point() const { return {coordinates[0], coordinates[1]}; }
  [[nodiscard]] Mumford mumford() const {
    return {coordinates[0], coordinates[1], coordinates[2], coordinates[3]};
  }

  auto parts() { return std::tie(is_point, is_general, coordinates); }
};

// For one that is not the identity.
Mask is_on_curve(const Curve& curve, const Element& element);

}  // namespace pairbatch::pairing
