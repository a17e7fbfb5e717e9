// Divisors on y^2 = x^p - x + b, of any number of points up to the genus in each lane.
//
// A divisor is never split. A formula for one point runs on the root z of its u, in GF(q)[z]/(u),
// and a norm gives the product over all its points, be they rational, conjugate or equal.
#pragma once

#include <functional>
#include <vector>

#include "kernels/algebra/ring.hpp"
#include "kernels/pairing/common/argument.hpp"

namespace pairbatch::pairing::duursma_lee {

Fqk right_hand_side(const Curve& curve, const Fqk& x);

// Mumford's form, with the lowest coefficients first. In a lane of n points, u has its leading 1 at
// index n, and both are 0 from there on.
class Divisor {
 public:
  using PointFunction = std::function<Fqk(const Fqk& x, const Fqk& y)>;

  explicit Divisor(const Argument& argument);

  [[nodiscard]] bool is_wide() const { return has_points_.size() > 1; }
  [[nodiscard]] const std::vector<Fqk>& v() const { return v_; }

  // The product of x minus each point's x.
  [[nodiscard]] Fqk vertical_at(const Fqk& x) const;

  // What a Ring needs in order to hold the roots of u, and 0 for each point that a lane lacks.
  [[nodiscard]] std::vector<Fqk> top_power() const;

  // The product of a function over the points. Its other inputs, and the product, are in `base`.
  [[nodiscard]] Fqk product_of(const Ring* base, const PointFunction& function) const;

  [[nodiscard]] Mask is_on(const Curve& curve) const;

  // With each point (x, y) replaced by (x^p + shift, sign y^p).
  [[nodiscard]] Divisor raised(int shift = 0, int sign = 1) const;

  auto parts() { return std::tie(u_, v_); }

 private:
  template <class Result>
  Result by_points(const Ring* base,
                   const std::function<Result(const Fqk&, const Fqk&)>& function) const;

  // A loop hides from the tracer that a point's leading coefficient is 1.
  [[nodiscard]] std::vector<Fqk> u() const { return is_wide() ? u_ : std::vector<Fqk>{u_[0], 1}; }

  std::vector<Mask> has_points_;
  std::vector<Fqk> u_;
  std::vector<Fqk> v_;
};

}  // namespace pairbatch::pairing::duursma_lee
