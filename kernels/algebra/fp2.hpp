// GF(p), and GF(p^2) = GF(p)[u] / (u^2 + 1), for p = 3 modulo 4. Both have the same operations, so
// that a curve and its twist share their formulas.
//
// Costs are in M, a product in GF(p) without its reduction, and R, a reduction. A sum of products
// takes one R, so schoolbook formulas beat Karatsuba's here: 4M + 2R against 3M + 3R.
#pragma once

#include "kernels/compiler/fq.hpp"

namespace pairbatch::pairing::prime {

using program::Fq;
using program::Mask;

// re + im u.
struct Fp2 {
  Fp2(int integer = 0) : re(integer) {}
  Fp2(Fq real, Fq imaginary = 0) : re(real), im(imaginary) {}

  auto parts() { return std::tie(re, im); }

  Fq re;
  Fq im;
};

inline Fp2 operator+(const Fp2& a, const Fp2& b) { return {a.re + b.re, a.im + b.im}; }
inline Fp2 operator-(const Fp2& a) { return {-a.re, -a.im}; }
inline Fp2 operator-(const Fp2& a, const Fp2& b) { return a + -b; }
inline Fp2 operator*(const Fp2& a, const Fp2& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// Cost: 2M + 2R.
inline Fp2 square(const Fp2& a) { return {(a.re + a.im) * (a.re - a.im), 2 * a.re * a.im}; }

inline Fq conjugate(Fq a) { return a; }
inline Fp2 conjugate(const Fp2& a) { return {a.re, -a.im}; }

inline Mask is_zero(const Fp2& a) { return is_zero(a.re) & is_zero(a.im); }
inline Fp2 select(Mask mask, const Fp2& if_set, const Fp2& if_clear) {
  return {select(mask, if_set.re, if_clear.re), select(mask, if_set.im, if_clear.im)};
}
inline Mask differ(Mask a, Mask b) { return {select(a, (!b).bit, b.bit)}; }

// 1/a, and 0 for 0. Cost: one power in GF(p).
Fq inverse(Fq a);
Fp2 inverse(const Fp2& a);

// RFC 9380's sgn0.
inline Mask sign_of(Fq a) { return is_odd(a); }
inline Mask sign_of(const Fp2& a) { return is_odd(select(is_zero(a.re), a.im, a.re)); }

// Whether a is above -a, as compressed points order them: by the imaginary part first.
inline Mask is_larger(Fq a) { return is_odd(2 * a); }
inline Mask is_larger(const Fp2& a) { return is_larger(select(is_zero(a.im), a.re, a.im)); }

}  // namespace pairbatch::pairing::prime
