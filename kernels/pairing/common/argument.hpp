// One element of a record in the raw layout, whatever its bytes.
#pragma once

#include <vector>

#include "kernels/algebra/base_field.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::pairing {

struct Argument {
  std::vector<Fq> coordinates;
  Mask is_identity;
  Mask is_well_formed;  // as anything but the identity
  Mask is_in_field;

  // Entry n is whether the tag says n + 1 points. There are several only if the argument is wide,
  // which is to say that the program's shape takes a general divisor on this side.
  std::vector<Mask> has_points;

  [[nodiscard]] bool is_wide() const { return has_points.size() > 1; }
};

Argument read_argument(const Curve& curve, Side side, Shape shape = Shape::dd);

// The same from any offset, where a point has so many coordinates.
Argument read_element_at(const Curve& curve, std::uint32_t start, std::uint32_t in_a_point,
                         bool is_wide = false);

}  // namespace pairbatch::pairing
