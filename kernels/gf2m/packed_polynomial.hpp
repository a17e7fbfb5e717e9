// Binary polynomials packed 64 coefficients to a limb: bit j of limb i multiplies x^(64i + j).
//
// A Limb is one 64-bit integer or a vector of them, one for each lane, with the operators ^, &,
// << and >>. Every size and shift is a constant, so these loops unroll into straight-line code
// and limbs that are known to be zero cost nothing.
#pragma once

#include "kernels/runtime/platform.h"

namespace pairbatch::gf2m {

// Coefficients from x^Bits up are zero.
template <class Limb, int Bits>
struct Packed {
  static constexpr int limbs = (Bits + 63) / 64;
  Limb limb[limbs];
};

template <class Limb, int Bits>
PB_METHOD Limb limb_or_zero(const Packed<Limb, Bits>& a, int index) {
  return index >= 0 && index < a.limbs ? a.limb[index] : Limb{};
}

// Bits Shift and up of the 128 in two limbs.
template <int Shift, class Limb>
PB_METHOD Limb funnel(Limb low, Limb high) {
#if defined(__AVX512VBMI2__)
  if constexpr (sizeof(Limb) == 64) {
    // Zen waits for the old value of the destination, so that is made one of the sources.
    asm("vpshrdq %2, %1, %0, %0" : "+v"(low) : "vm"(high), "i"(Shift));
    return low;
  }
#endif
  return (low >> Shift) ^ (high << (64 - Shift));
}

// The 64 coefficients from x^(64 limb - Shift) up. Below x^0 there are zeros.
template <int Shift, class Limb, int Bits>
PB_METHOD Limb window(const Packed<Limb, Bits>& a, int limb) {
  const int index = limb + (-Shift >> 6);
  if (64 * limb - Shift >= Bits || index < -1) return Limb{};
  if constexpr (Shift % 64 == 0) {
    return limb_or_zero(a, index);
  } else {
    return funnel<(-Shift & 63)>(limb_or_zero(a, index), limb_or_zero(a, index + 1));
  }
}

// a += b x^Shift, for as many limbs as a has. A negative Shift drops low coefficients of b.
// The two may be the same polynomial only if Shift is negative.
template <int Shift = 0, class Limb, int Bits, int OtherBits>
PB_METHOD void add_shifted(Packed<Limb, Bits>& a, const Packed<Limb, OtherBits>& b) {
  PB_UNROLL
  for (int i = 0; i < a.limbs; ++i) a.limb[i] ^= window<Shift>(b, i);
}

// Restores the invariant after add_shifted has spilled into the top limb.
template <class Limb, int Bits>
PB_METHOD void trim(Packed<Limb, Bits>& a) {
  if constexpr (Bits % 64 != 0) a.limb[a.limbs - 1] &= (pb_u64{1} << Bits % 64) - 1;
}

// The Count coefficients from x^First up. Those above must be zero, or start a new limb.
template <int First, int Count, class Limb, int Bits>
PB_METHOD Packed<Limb, Count> slice(const Packed<Limb, Bits>& a) {
  Packed<Limb, Count> part{};
  add_shifted<-First>(part, a);
  return part;
}

template <class Limb, int Bits>
PB_METHOD Packed<Limb, Bits> operator+(Packed<Limb, Bits> a, const Packed<Limb, Bits>& b) {
  add_shifted(a, b);
  return a;
}

// Solves q = h + the sum of q / x^gap, in place. With T for that sum of shifts,
//   1/(1 + T) = (1 + T)(1 + T^2)(1 + T^4)...,
// and squaring T doubles every gap. The factors end once the gaps pass the length.
template <int... Gaps, class Limb, int Bits>
PB_METHOD void propagate_down(Packed<Limb, Bits>& q) {
  if constexpr (((Gaps < Bits) || ...)) {
    const Packed<Limb, Bits> h = q;
    (add_shifted<-Gaps>(q, h), ...);
    propagate_down<2 * Gaps...>(q);
  }
}

template <class Limb, int QuotientBits, int RemainderBits>
struct Division {
  Packed<Limb, QuotientBits> quotient;
  Packed<Limb, RemainderBits> remainder;
};

// Divides by x^Degree + the sum of x^exponent.
template <int Degree, int... Exponents, class Limb, int Bits>
PB_METHOD Division<Limb, Bits - Degree, Degree> divide(const Packed<Limb, Bits>& a) {
  auto quotient = slice<Degree, Bits - Degree>(a);
  propagate_down<Degree - Exponents...>(quotient);
  Packed<Limb, Degree> remainder{};
  add_shifted(remainder, a);
  (add_shifted<Exponents>(remainder, quotient), ...);
  trim(remainder);
  return {quotient, remainder};
}

}  // namespace pairbatch::gf2m
