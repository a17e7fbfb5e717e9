#pragma once

#include <span>

#include "kernels/algebra/base_field.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::pairing {

template <class F>
struct Affine {
  F x;
  F y;

  auto parts() { return std::tie(x, y); }
};

using Point = Affine<Fq>;

// From the coefficients of x, and then of y.
template <class F>
Affine<F> point_from(std::span<const Fq> coordinates) {
  return program::from_parts<Affine<F>>(coordinates);
}

// In characteristic 2 or 3. Cost: 1M.
Mask is_on_curve(const Curve& curve, const Point& point);

// The same in genus 1, over any field.
template <class F>
Mask is_on_elliptic_curve(const Curve& curve, const Affine<F>& point) {
  const auto& [x, y] = point;
  if (curve.field.characteristic() == 3) return is_zero(square(y) - frobenius(x, 1) + x - curve.b);
  return is_zero(square(y) + y + (square(x) + 1) * x + curve.b);
}

}  // namespace pairbatch::pairing
