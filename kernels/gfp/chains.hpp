// Sums of products modulo p, in whole limbs of 32 bits. With R = 2^(32 PB_LIMBS) > 4p, every
// element that is stored is below 2p, and the steps here keep it so:
//
// - k products are below 4k p^2, and so after their reduction below (4k p/R + 1) p. For k up to
//   PB_FREE_PRODUCTS = R/4p that is within 2p, and nothing more is done.
// - Any other sum has at most 32 products, and coefficients that add up to at most 512. So it is
//   within 1,057 p of 0, and fits one more limb. pb_correct brings it to below (1 + 2^-17) p, and
//   keeps 0 as 0.
//
// The generated source defines those numbers, PB_NEGATIVE_INVERSE = -1/p modulo 2^32, and as lists
// of limbs PB_MODULUS, PB_ONE = R modulo p, and PB_LESS_BIAS = -2,048 p modulo R.
#pragma once

#include "kernels/gfp/carry_flag.hpp"

struct pb_limbs {
  pb_u32 at[PB_LIMBS];
};

// The sum of three integers. A product fills two limbs, which must be an aligned pair of registers.
// So those that start at an even limb and at an odd one are summed apart, and each row's last carry
// in a third.
struct pb_total {
  pb_u32 by_parity[2][2 * PB_LIMBS + 2];
  pb_u32 carries[2 * PB_LIMBS + 2];
};

// Adds every second limb of a, from `first` up, times b, from limb `row` of the total.
PB_INLINE void pb_add_half_row(pb_total& total, pb_chain chain, int row, const pb_limbs& a,
                               pb_u32 b, int first) {
  if (first >= PB_LIMBS) return;
  PB_UNROLL
  for (int j = 0; j < PB_LIMBS; ++j) {
    if (j >= first && (j - first) % 2 == 0)
      chain.multiply_add(&total.by_parity[(row + j) % 2][row + j], a.at[j], b);
  }
  pb_u32& carries = total.carries[row + PB_LIMBS + first % 2];
  carries = chain.end(carries);
}

PB_INLINE void pb_add_row(pb_total& total, int row, const pb_limbs& a, pb_u32 b, int first = 0) {
  pb_add_half_row(total, {}, row, a, b, first);
  pb_add_half_row(total, {}, row, a, b, first + 1);
}

PB_INLINE void pb_add_product(pb_total& total, const pb_limbs& a, const pb_limbs& b) {
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) pb_add_row(total, i, a, b.at[i]);
}

// Row i is limb i, times itself and twice all that is above it. Twice a fits, as a < R/2.
PB_INLINE void pb_add_square(pb_total& total, const pb_limbs& a) {
  pb_limbs twice = {};
  PB_UNROLL
  for (int i = 1; i < PB_LIMBS; ++i) twice.at[i] = a.at[i] << 1 | a.at[i - 1] >> 31;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
    twice.at[i] = a.at[i];
    if (i + 1 < PB_LIMBS) twice.at[i + 1] = a.at[i + 1] << 1;
    pb_add_row(total, i, twice, a.at[i], i);
  }
}

// Montgomery's reduction, which clears the lower half. The carry from joining a limb's two parts
// enters the chain that starts just above it.
PB_INLINE void pb_reduce(pb_total& total) {
  const pb_limbs modulus = {{PB_MODULUS}};
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
    pb_u32& lowest = total.by_parity[i % 2][i];
    pb_chain above;
    if (i > 0) lowest = above.add(lowest, total.by_parity[1 - i % 2][i]);
    const pb_u32 m = lowest * PB_NEGATIVE_INVERSE;
    pb_add_half_row(total, above, i, modulus, m, 1);
    pb_add_half_row(total, {}, i, modulus, m, 0);
  }
}

// To the upper half. Minus a is its complement, plus 1, less R; so both signs take the same path.
PB_INLINE void pb_add_multiple(pb_total& total, pb_limbs a, int coefficient) {
  const auto if_negative = static_cast<pb_u32>(coefficient >> 31);
  const pb_u32 size = (static_cast<pb_u32>(coefficient) ^ if_negative) - if_negative;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) a.at[i] ^= if_negative;
  pb_add_row(total, PB_LIMBS, a, size);
  total.carries[PB_LIMBS] += size & if_negative;
  total.carries[2 * PB_LIMBS] -= size & if_negative;
}

// In two's complement, with one more limb.
struct pb_upper_half {
  pb_u32 at[PB_LIMBS + 1];
};

PB_INLINE pb_upper_half pb_join(const pb_total& total) {
  pb_upper_half sum;
  pb_chain parts;
  PB_UNROLL
  for (int i = 0; i <= PB_LIMBS; ++i)
    sum.at[i] = parts.add(total.by_parity[0][PB_LIMBS + i], total.by_parity[1][PB_LIMBS + i]);
  pb_chain carries;
  PB_UNROLL
  for (int i = 0; i <= PB_LIMBS; ++i)
    sum.at[i] = carries.add(sum.at[i], total.carries[PB_LIMBS + i]);
  return sum;
}

// Subtracts q p, for a q that is never above the true quotient. p has 20 bits above PB_TOP_SHIFT,
// and PB_RECIPROCAL is 2^49 over those, rounded down. The bias keeps the multiplier from being
// negative.
PB_INLINE void pb_correct(pb_upper_half& sum) {
  constexpr int limb = PB_TOP_SHIFT / 32;
  const auto top =
      static_cast<int>((pb_u64{sum.at[limb + 1]} << 32 | sum.at[limb]) >> PB_TOP_SHIFT % 32);
  const auto q = static_cast<int>(long{top} * (PB_RECIPROCAL + (top < 0 ? 1 : 0)) >> 49);
  const pb_limbs modulus = {{PB_MODULUS}};
  const pb_limbs less_bias = {{PB_LESS_BIAS}};
  pb_total total = {};
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
    total.by_parity[0][i] = sum.at[i];
    total.by_parity[1][i] = less_bias.at[i];
  }
  pb_add_row(total, 0, modulus, static_cast<pb_u32>(2048 - q));
  pb_chain parts;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i)
    sum.at[i] = parts.add(total.by_parity[0][i], total.by_parity[1][i]);
}

// Subtracts p if that leaves no less than 0, and says whether it did. Adding the complement of p
// and 1 is adding that of p - 1, which differs from p in its lowest bit alone.
PB_INLINE bool pb_take_modulus(pb_limbs& a) {
  const pb_limbs modulus = {{PB_MODULUS}};
  pb_limbs less;
  pb_chain chain;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i)
    less.at[i] = chain.add(a.at[i], ~(modulus.at[i] - (i == 0 ? 1 : 0)));
  const pb_u32 if_taken = 0U - chain.end(0);
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) a.at[i] ^= (a.at[i] ^ less.at[i]) & if_taken;
  return if_taken != 0;
}
