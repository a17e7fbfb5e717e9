// Both points of a general divisor at once, without a branch on where they lie.
//
// A twin c0 + c1 theta has theta^2 = theta + tau, where tau is a mask of the lane. If it is 0,
// theta = 0 and theta = 1 give two elements of GF(q). If it is 1, the two roots give conjugates
// in GF(q^2). A formula for one point, run on twins, is that formula on both.
//
// An element of GF(q) is a twin whose c1 and tau are the constant 0. The tracer folds those
// away, so a product costs 1M, 2M or 3M as none, one or both of its factors are true twins.
#pragma once

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing {

struct Twin {
  Twin(int integer = 0) : c0(integer) {}
  Twin(Fq constant, Fq of_theta = 0, Mask its_tau = {})
      : c0(constant), c1(of_theta), tau(its_tau) {}

  // A loop carries these; tau stays the same throughout a pairing.
  auto parts() { return std::tie(c0, c1); }

  // True twins in one formula share their tau, so the other operand's is the same or 0.
  [[nodiscard]] Mask tau_with(const Twin& other) const {
    return tau.bit.is_known_zero() ? other.tau : tau;
  }

  Fq c0;
  Fq c1;
  Mask tau;
};

inline Twin operator+(const Twin& x, const Twin& y) {
  return {x.c0 + y.c0, x.c1 + y.c1, x.tau_with(y)};
}

inline Twin operator*(const Twin& x, const Twin& y) {
  const Mask tau = x.tau_with(y);
  const Fq low = x.c0 * y.c0;
  const Fq c0 = low + select(tau, x.c1 * y.c1, 0);
  return {c0, low + (x.c0 + x.c1) * (y.c0 + y.c1), tau};
}

// x^(2^n), for any integer n.
inline Twin frobenius(const Twin& x, int n) {
  const Fq c0 = frobenius(x.c0, n);
  const Fq c1 = frobenius(x.c1, n);
  return {n % 2 == 0 ? c0 : c0 + select(x.tau, c1, 0), c1, x.tau};
}

inline Twin square(const Twin& x) { return frobenius(x, 1); }
inline Twin root(const Twin& x) { return frobenius(x, -1); }

inline Twin select(Mask mask, const Twin& if_set, const Twin& if_clear) {
  return {select(mask, if_set.c0, if_clear.c0), select(mask, if_set.c1, if_clear.c1),
          if_set.tau_with(if_clear)};
}

}  // namespace pairbatch::pairing
