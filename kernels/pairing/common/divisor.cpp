#include "kernels/pairing/common/divisor.hpp"

namespace pairbatch::pairing {

Twin right_hand_side(const Curve& curve, const Twin& x) {
  const Twin x2 = square(x);
  return (curve.family == Family::e2 ? x2 + 1 : square(x2) + x2) * x + curve.b;
}

// Modulo u:  x^2 = u1 x + u0,  x^3 = (u1^2 + u0) x + u1 u0,
//            x^5 = (u1^4 + u1^2 u0 + u0^2) x + u1^3 u0.
Mask is_on_curve(const Curve& curve, const Mumford& divisor) {
  const auto& [u1, u0, v1, v0] = divisor;
  const Fq u1_2 = square(u1);
  const Fq v1_2 = square(v1);
  const Fq shared = (u1_2 + 1) * u0;
  const Fq of_x = v1_2 * u1 + v1 + square(u1_2 + u0) + u1_2 + shared;
  const Fq of_1 = v1_2 * u0 + square(v0) + v0 + shared * u1 + curve.b;
  return is_zero(of_x) & is_zero(of_1);
}

// With x = u1 z, u = 0 becomes z^2 + z = c for c = u0/u1^2. The half-trace h of c misses that by
// the trace of c, which is tau, so z = h + theta. If u1 = 0, then c = 0 and x is the root of u0.
Twin roots_of_u(Fq u1, Fq u0) {
  const Fq c = u0 * square(inverse(u1));
  const Fq h = half_trace(c);
  return {select(is_zero(u1), root(u0), u1 * h), u1, Mask{square(h) + h + c}};
}

TwinPoint split(const Mumford& divisor) {
  const Twin x = roots_of_u(divisor.u1, divisor.u0);
  return {x, x * divisor.v1 + divisor.v0};
}

}  // namespace pairbatch::pairing
