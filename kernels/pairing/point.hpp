#pragma once

#include "kernels/pairing/base_field.hpp"
#include "kernels/pairing/curves.hpp"

namespace pairbatch::pairing {

struct Point {
  Fq x;
  Fq y;

  auto parts() { return std::tie(x, y); }
};

// In any family. Cost: 1M.
Mask is_on_curve(const Curve& curve, const Point& point);

}  // namespace pairbatch::pairing
