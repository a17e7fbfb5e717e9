// Miller's functions as a group: adding two multiples of a point multiplies their functions and a
// line. So the windows of a scalar multiplication serve a Miller loop as well.
#pragma once

#include <vector>

#include "kernels/pairing/weierstrass/points.hpp"

namespace pairbatch::pairing::weierstrass {

// A multiple [n]T, and f_{n,T} at the partners. If k is even, that is f, up to a factor which the
// final exponentiation removes. If k is odd, verticals stay, and it is f times the point's z over
// the denominator: the powers of z then cancel from one doubling to the next.
struct Step {
  Jacobian point;
  Fqk f;
  Fqk denominator = 1;

  auto parts() { return std::tie(point, f, denominator); }
};

class Miller {
 public:
  // Several partners are for tzv, which raises the value at partner i to the power q^(4i).
  Miller(const Points& points, std::vector<Homogeneous> partners)
      : points_(points), partners_(std::move(partners)) {}

  [[nodiscard]] Step start(const Jacobian& point) const;

  [[nodiscard]] Step add(const Step& s, const Step& t) const;
  [[nodiscard]] Step shifted(const Step& s, int times) const;
  [[nodiscard]] Step negative(const Step& s) const;

  // The q-th power of the function, so many times, with the point's image.
  [[nodiscard]] Step frobenius(const Step& s, int power) const;

  // Each up to a factor in GF(q). The second is for two points whose sum is the identity.
  [[nodiscard]] Fqk value(const Step& s) const;
  [[nodiscard]] Fqk value_of_opposites(const Step& s, const Step& t) const;

 private:
  [[nodiscard]] bool keeps_verticals() const { return points_.model().has_odd_degree(); }

  const Points& points_;
  std::vector<Homogeneous> partners_;
};

}  // namespace pairbatch::pairing::weierstrass
