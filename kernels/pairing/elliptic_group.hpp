// The group of an e2 or e3 curve. Every operation holds for all points, the identity included.
#pragma once

#include "kernels/pairing/element.hpp"

namespace pairbatch::pairing {

// The point (x/z, y/z). Whatever has z = 0 is the identity, which is what {} makes.
struct Projective {
  Fq x = 0;
  Fq y = 0;
  Fq z = 0;

  auto parts() { return std::tie(x, y, z); }
};

class EllipticGroup {
 public:
  using Member = Projective;

  explicit EllipticGroup(const Curve& curve)
      : is_ternary_(curve.family == Family::e3), b_(curve.b) {}

  static Projective from_element(const Element& element);
  static Element to_element(const Projective& p);  // 2M + I

  [[nodiscard]] Projective negative(const Projective& p) const;

  // 13M on e2, and 14M on e3.
  [[nodiscard]] Projective add(const Projective& p, const Projective& q) const;

  // [8]p on e2 and [9]p on e3, with no product.
  [[nodiscard]] Projective times_radix(const Projective& p) const;

 private:
  bool is_ternary_;
  int b_;
};

}  // namespace pairbatch::pairing
