#pragma once

#include "kernels/algebra/windows.hpp"
#include "kernels/pairing/supersingular/elliptic_group.hpp"

namespace pairbatch::pairing::trace_zero {

// The curve's points over GF(q^n), with every addition through one routine.
template <class F>
struct SharedGroup : EllipticGroup<F> {
  using Member = Projective<F>;

  [[nodiscard]] Member add(const Member& p, const Member& q) const {
    const auto sum = [this](const Member& a, const Member& b) {
      return EllipticGroup<F>::add(a, b);
    };
    return program::call_folded(0, sum, p, q);
  }
};

// Over GF(q^n), the only points of order r have trace zero. A multiple by the characteristic takes
// no product, so the digits of r are in that base.
template <class F>
Mask is_in_subgroup(const Curve& curve, const Affine<F>& point) {
  const SharedGroup<F> group{EllipticGroup<F>(curve)};
  const WindowRules rules = {.addition = 20, .radix = curve.field.characteristic()};
  const Projective<F> base = {point.x, point.y, 1};
  return is_zero(multiple_by_windows(group, base, mpz_class(curve.as<PrimeOrder>().r), rules).z);
}

}  // namespace pairbatch::pairing::trace_zero
