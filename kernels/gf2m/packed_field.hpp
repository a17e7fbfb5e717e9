// GF(2^m) on packed limbs and a carry-less multiplier, for any modulus that Field allows.
//
// Hardware supplies a Unit (clmul_x86.hpp, clmul_cuda.hpp) with:
//   Limb
//   schoolbook_limbs                 the size at which Karatsuba stops paying
//   inlined_limbs                    the largest field whose product is one straight line
//   multiply_add(a, b, low, high)    low + high x^64 += a b
//   interleave(even, odd, low, high) low + high x^64 = even(x^2) + x odd(x^2)
//   split_bytes(low, high, even, odd)  the even and the odd bytes of 128 bits
//   or in its place, deinterleave(low, high, even, odd), which undoes interleave
#pragma once

#include "kernels/gf2m/packed_polynomial.hpp"

namespace pairbatch::gf2m {

template <class Unit, int Degree, int... Taps>
class PackedField {
 public:
  using Limb = typename Unit::Limb;
  using Element = Packed<Limb, Degree>;
  using Unreduced = Packed<Limb, 128 * Element::limbs>;

  static PB_METHOD Unreduced multiply(const Element& a, const Element& b) {
    Unreduced product;
    multiply_limbs<Element::limbs>(a.limb, b.limb, product.limb);
    return product;
  }

  static PB_METHOD Element reduce(const Unreduced& a) {
    return divide<Degree, Taps..., 0>(slice<0, 2 * Degree - 1>(a)).remainder;
  }

  // If the taps are odd, (R + Q g)^2 = R(x^2) + x Q(x^2), with g as in sliced_frobenius.h.
  static PB_METHOD Element square(const Element& a) {
    if constexpr (((Taps % 2 == 1) && ...)) {
      const auto [odd, even] = divide<half, (Taps + 1) / 2 ...>(a);
      return slice<0, Degree>(interleaved(even, odd));
    } else {
      return reduce(interleaved(a, Element{}));
    }
  }

  // root(E(x^2) + x O(x^2)) = E + O g, where g is the root of x and has these exponents.
  template <int... Exponents>
  static PB_METHOD Element root(const Element& a) {
    constexpr bool fits = ((Exponents <= half) && ...);
    Packed<Limb, fits ? Degree : 128 * Element::limbs> sum{};
    Half odd;
    PB_UNROLL
    for (int i = 0; i < Half::limbs; ++i) {
      deinterleave(a.limb[2 * i], limb_or_zero(a, 2 * i + 1), sum.limb[i], odd.limb[i]);
    }
    (add_shifted<Exponents>(sum, odd), ...);
    if constexpr (fits) {
      return sum;
    } else {
      return reduce(sum);
    }
  }

  // A mask is 0 or 1 in the lowest limb.
  static PB_METHOD Element from_limb(Limb lowest) { return {{lowest}}; }

  static PB_METHOD Element is_zero(const Element& a) {
    Limb any{};
    PB_UNROLL
    for (int i = 0; i < Element::limbs; ++i) any |= a.limb[i];
    return from_limb(((any | -any) >> 63) ^ 1);
  }

  static PB_METHOD Element select(const Element& mask, Element if_set, const Element& if_clear) {
    const Limb is_clear = mask.limb[0] - 1;
    PB_UNROLL
    for (int i = 0; i < Element::limbs; ++i) {
      if_set.limb[i] ^= (if_set.limb[i] ^ if_clear.limb[i]) & is_clear;
    }
    return if_set;
  }

  // Scans the limbs, since indexing them at run time would take them out of a GPU's registers.
  static PB_METHOD Element coefficient(const Element& a, int exponent) {
    Limb holder{};
    PB_UNROLL
    for (int i = 0; i < Element::limbs; ++i) holder |= a.limb[i] & -pb_u64{i == exponent / 64};
    return from_limb((holder >> exponent % 64) & 1);
  }

  static PB_METHOD Element constant(const pb_u32* words, int count) {
    Element value{};
    PB_UNROLL
    for (int i = 0; i < 2 * Element::limbs; ++i) {
      value.limb[i / 2] |= pb_u64{i < count ? words[i] : 0} << 32 * (i % 2);
    }
    return value;
  }

 private:
  static constexpr int half = (Degree + 1) / 2;
  using Half = Packed<Limb, half>;

  // even(x^2) + x odd(x^2).
  template <int Bits, int OddBits>
  static PB_METHOD auto interleaved(const Packed<Limb, Bits>& even,
                                    const Packed<Limb, OddBits>& odd) {
    constexpr int limbs = Packed<Limb, Bits>::limbs;
    Packed<Limb, 128 * limbs> spread;
    PB_UNROLL
    for (int i = 0; i < limbs; ++i) {
      Unit::interleave(even.limb[i], limb_or_zero(odd, i), spread.limb[2 * i],
                       spread.limb[2 * i + 1]);
    }
    return spread;
  }

  // c[0, 2 Size) = a[0, Size) b[0, Size). With y = x^(64 low):
  //   (a0 + a1 y)(b0 + b1 y) = (1 + y)(a0 b0 + a1 b1 y) + (a0 + a1)(b0 + b1) y.
  // Factoring out 1 + y saves one addition in six. When the halves differ in length, two of the
  // three products share their top limb product, and the compiler merges the pair.
  template <int Size>
  static PB_METHOD void karatsuba(const Limb* a, const Limb* b, Limb* PB_RESTRICT c) {
    constexpr int low = (Size + 1) / 2;
    constexpr int high = Size - low;
    Limb a_sum[low];
    Limb b_sum[low];
    Limb middle[2 * low];
    PB_UNROLL
    for (int i = 0; i < low; ++i) {
      a_sum[i] = i < high ? a[i] ^ a[low + i] : a[i];
      b_sum[i] = i < high ? b[i] ^ b[low + i] : b[i];
    }
    multiply_limbs<low>(a_sum, b_sum, middle);
    multiply_limbs<low>(a, b, c);
    multiply_limbs<high>(a + low, b + low, c + 2 * low);
    PB_UNROLL
    for (int i = 0; i < low; ++i) {
      const Limb inner = c[low + i] ^ c[2 * low + i];
      c[low + i] = inner ^ c[i] ^ middle[i];
      c[2 * low + i] = inner ^ middle[low + i] ^ (low + i < 2 * high ? c[3 * low + i] : Limb{});
    }
  }

  template <int Size>
  static PB_METHOD void schoolbook(const Limb* a, const Limb* b, Limb* PB_RESTRICT c) {
    PB_UNROLL
    for (int i = 0; i < 2 * Size; ++i) c[i] = Limb{};
    PB_UNROLL
    for (int i = 0; i < Size * Size; ++i) {
      const int position = i / Size + i % Size;
      Unit::multiply_add(a[i / Size], b[i % Size], c[position], c[position + 1]);
    }
  }

  template <int Size>
  PB_NOINLINE void shared_karatsuba(const Limb* a, const Limb* b, Limb* PB_RESTRICT c) {
    karatsuba<Size>(a, b, c);
  }

  template <int Size>
  static PB_METHOD void multiply_limbs(const Limb* a, const Limb* b, Limb* PB_RESTRICT c) {
    if constexpr (Size <= Unit::schoolbook_limbs) {
      schoolbook<Size>(a, b, c);
    } else if constexpr (Element::limbs > Unit::inlined_limbs && Size > 5) {
      shared_karatsuba<Size>(a, b, c);
    } else {
      karatsuba<Size>(a, b, c);
    }
  }

  // A bit's place in a pair of bytes is four binary digits: which byte, then which bit. Sorting
  // by parity rotates them, which is three exchanges of "which byte" with one other digit.
  static PB_METHOD void deinterleave(Limb low, Limb high, Limb& even, Limb& odd) {
    if constexpr (requires { Unit::deinterleave; }) {
      Unit::deinterleave(low, high, even, odd);
    } else {
      Unit::split_bytes(low, high, even, odd);
      exchange<4>(even, odd, 0x0f0f0f0f0f0f0f0f);
      exchange<2>(even, odd, 0x3333333333333333);
      exchange<1>(even, odd, 0x5555555555555555);
    }
  }

  template <int Distance>
  static PB_METHOD void exchange(Limb& first, Limb& second, pb_u64 lower_places) {
    const Limb difference = ((first >> Distance) ^ second) & lower_places;
    second ^= difference;
    first ^= difference << Distance;
  }
};

}  // namespace pairbatch::gf2m
