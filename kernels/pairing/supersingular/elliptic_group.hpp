// The group of an elliptic curve in characteristic 2 or 3, over Fq or the field of a trace-zero
// group. Every operation holds for all points, the identity included.
#pragma once

#include "kernels/pairing/supersingular/element.hpp"

namespace pairbatch::pairing {

// The point (x/z, y/z). Whatever has z = 0 is the identity, which is what {} makes.
template <class F>
struct Projective {
  F x = 0;
  F y = 0;
  F z = 0;

  auto parts() { return std::tie(x, y, z); }
};

template <class F = Fq>
class EllipticGroup {
 public:
  using Member = Projective<F>;

  explicit EllipticGroup(const Curve& curve)
      : is_ternary_(curve.field.characteristic() == 3), b_(curve.b), m_(curve.m()) {}

  static Member from_element(const Element& element);
  static Element to_element(const Member& p);  // 2M + I

  [[nodiscard]] Member negative(const Member& p) const;

  // 13M in characteristic 2, and 14M in characteristic 3.
  [[nodiscard]] Member add(const Member& p, const Member& q) const;

  // Multiplies by the characteristic so many times, with no product.
  [[nodiscard]] Member shifted(const Member& p, int times) const;

 private:
  bool is_ternary_;
  int b_;
  int m_;
};

}  // namespace pairbatch::pairing
