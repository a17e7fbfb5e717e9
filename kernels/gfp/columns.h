// From columns to limbs: carries, Montgomery's reduction, and the one canonical form.
//
// The generated source defines PB_LIMBS and PB_LIMB_BITS, the limb PB_NEGATIVE_INVERSE = n = -1/p,
// and as lists of limbs PB_MODULUS, PB_ONE = R modulo p, and PB_FOLD = (np + 1) / 2^PB_LIMB_BITS.
#ifndef PAIRBATCH_KERNELS_GFP_COLUMNS_H
#define PAIRBATCH_KERNELS_GFP_COLUMNS_H

#include "kernels/gfp/limb.h"

#if defined(__OPENCL_VERSION__)
typedef __constant pb_word* pb_constant_limbs;
#else
typedef const pb_word* pb_constant_limbs;
#endif

PB_TABLE pb_word pb_modulus[PB_LIMBS] = {PB_MODULUS};
PB_TABLE pb_word pb_one[PB_LIMBS] = {PB_ONE};
PB_TABLE pb_word pb_fold[PB_LIMBS] = {PB_FOLD};

// AVX2 cannot shift a signed column. So a column that is about to carry is raised by 2^63, which
// the next one makes up for. Adding PB_HALF first leaves a narrow limb centred on 0.
#define PB_BIAS ((pb_u64)1 << 63)
#define PB_HALF (PB_IS_WIDE ? 0 : (pb_u64)1 << (PB_LIMB_BITS - 1))

// The column must hold the bias. The next one then holds `raise` too.
PB_INLINE void pb_carry_up(pb_column* column, pb_u64 raise) {
  column[1] = column[1] + (raise - (PB_BIAS >> PB_LIMB_BITS)) + (column[0] >> PB_LIMB_BITS);
}

// Leaves limbs from -offset up. The first column must already hold PB_BIAS + offset.
PB_INLINE void pb_carry_on(pb_column* columns, pb_u64 offset) {
  PB_UNROLL
  for (int i = 0; i + 1 < PB_LIMBS; ++i) {
    pb_carry_up(columns + i, i + 2 < PB_LIMBS ? PB_BIAS + offset : 0);
    columns[i] = (columns[i] & PB_LIMB_MASK) - offset;
  }
}

PB_INLINE void pb_carry(pb_column* columns, pb_u64 offset) {
  columns[0] += PB_BIAS + offset;
  pb_carry_on(columns, offset);
}

// Pairing the products gains a tenth with 14 limbs, and loses with 10.
#if defined(PB_VECTOR_BYTES) && !PB_IS_WIDE && PB_LIMBS >= 12
#define PB_PAIRS_FOLDS 1
#include "kernels/gfp/paired_folds.hpp"
#else
#define PB_PAIRS_FOLDS 0

// Clears all of the lower half but its last column. Adding m np to a column whose lowest limb is m
// clears that limb, as np is -1 there, so it takes no product to find m.
PB_INLINE void pb_fold_up(pb_column* columns) {
  PB_UNROLL
  for (int i = 0; i + 1 < PB_LIMBS; ++i) {
    const pb_word m = pb_low_limb(columns[i]);
    pb_carry_up(columns + i, PB_BIAS);
    pb_constant_limbs fold = pb_fold;
    PB_HIDE(fold);
    PB_UNROLL
    for (int j = 0; j < PB_LIMBS; ++j) pb_multiply_add(columns + i + 1 + j, m, fold[j]);
  }
}

#endif

// Divides 2 * PB_LIMBS columns by R, modulo p, into their upper half, ready for pb_carry_on.
// np is a limb longer than p, so the last step adds a multiple of p itself.
PB_INLINE void pb_reduce(pb_column* columns) {
  columns[0] += PB_BIAS;
  pb_fold_up(columns);
  pb_column* const last = columns + PB_LIMBS - 1;
  const pb_word m = pb_low_product(pb_narrow(*last), PB_SPLAT(PB_NEGATIVE_INVERSE));
  pb_constant_limbs modulus = pb_modulus;
  PB_HIDE(modulus);
  PB_UNROLL
  for (int j = 0; j < PB_LIMBS; ++j) pb_multiply_add(last + j, m, modulus[j]);
  pb_carry_up(last, PB_BIAS + PB_HALF);
}

PB_INLINE void pb_add_moduli(pb_column* columns, int count) {
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) columns[i] += pb_scale(pb_modulus[i], pb_word_of(count));
}

// Subtracts count * p in the lanes where that leaves no less than 0, and returns all ones in those.
PB_INLINE pb_column pb_take_moduli(pb_column* columns, int count) {
  pb_column less[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) less[i] = columns[i];
  pb_add_moduli(less, -count);
  pb_carry(less, 0);
  const pb_column taken = (less[PB_LIMBS - 1] >> 63) - 1;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) columns[i] ^= (columns[i] ^ less[i]) & taken;
  return taken;
}

// From between -p and 3p to the integer below p, with no limb negative.
PB_INLINE void pb_make_canonical(pb_column* columns) {
  pb_add_moduli(columns, 1);
  pb_carry(columns, 0);
  PB_KEEP_ROLLED
  for (int count = 2; count > 0; --count) pb_take_moduli(columns, count);
}

// 1 in the lanes where some limb is not 0.
PB_INLINE pb_column pb_any(const pb_column* columns) {
  pb_column any = pb_no_column();
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) any |= columns[i];
  return (any | (0 - any)) >> 63;
}

// Piece number `index`, of `bits` bits, of an integer that is in `count` pieces of `given` bits.
PB_INLINE pb_column pb_regroup(const pb_column* pieces, int count, int given, int bits, int index) {
  pb_column piece = pb_no_column();
  PB_UNROLL
  for (int k = 0; k < 3; ++k) {
    const int from = index * bits / given + k;
    const int shift = from * given - index * bits;
    if (from < count && shift < bits)
      piece |= k == 0 ? pieces[from] >> -shift : pieces[from] << shift;
  }
  return piece & (((pb_u64)1 << bits) - 1);
}

#endif
