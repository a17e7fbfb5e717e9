// The columns of a sum of products, before its reduction. Whoever includes this first defines
// pb_factor(machine, step, index), which gives a factor with an element in each lane.
#ifndef PAIRBATCH_KERNELS_GFP_PRODUCTS_H
#define PAIRBATCH_KERNELS_GFP_PRODUCTS_H

#include "kernels/runtime/machine.h"

// This thread's limb. Those of a warp are interleaved, so that its loads coalesce.
PB_INLINE pb_word pb_limb(PB_REGISTER_SPACE const pb_word* element, int i) {
  return element[i * PB_THREADS + PB_THREAD];
}

PB_INLINE void pb_clear(pb_column* columns, int count) {
  PB_UNROLL
  for (int i = 0; i < count; ++i) columns[i] = pb_no_column();
}

// Each product of two different limbs is taken once, and doubled.
PB_INLINE void pb_square(pb_column* columns, pb_register element) {
  pb_word a[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) a[i] = pb_limb(element, i);
  pb_clear(columns, 2 * PB_LIMBS);
  PB_UNROLL
  for (int k = 0; k < 2 * PB_LIMBS; ++k) {
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) {
      if (i < k - i && k - i < PB_LIMBS) pb_multiply_add(columns + k, a[i], a[k - i]);
    }
    columns[k] += columns[k];
  }
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) pb_multiply_add(columns + 2 * i, a[i], a[i]);
}

// Adds the products of `count` limbs of each factor, from `first` up.
PB_INLINE void pb_schoolbook(pb_column* columns, pb_machine machine, pb_step step, int first,
                             int count) {
  PB_KEEP_ROLLED
  for (pb_u32 pair = 0; pair < step->count; ++pair) {
    const pb_register a = pb_factor(machine, step, 2 * pair);
    pb_register b = pb_factor(machine, step, 2 * pair + 1);
    PB_UNROLL
    for (int i = 0; i < count; ++i) {
      const pb_word limb = pb_limb(a, first + i);
      if (!PB_IS_WIDE) PB_HIDE(b);  // the columns need every register, so b stays in memory
      PB_UNROLL
      for (int j = 0; j < count; ++j) pb_multiply_add(columns + i + j, limb, pb_limb(b, first + j));
    }
  }
}

#if PB_IS_WIDE

// Karatsuba would need its sums of halves carried.
PB_INLINE void pb_sum_of_products(pb_column* columns, pb_machine machine, pb_step step) {
  pb_clear(columns, 2 * PB_LIMBS);
  pb_schoolbook(columns, machine, step, 0, PB_LIMBS);
}

#else

enum { PB_LOW_LIMBS = (PB_LIMBS + 1) / 2, PB_HALF_COLUMNS = 2 * PB_LOW_LIMBS - 1 };

PB_INLINE pb_word pb_both_halves(pb_register element, int i) {
  const pb_word low = pb_limb(element, i);
  return i + PB_LOW_LIMBS < PB_LIMBS ? low + pb_limb(element, i + PB_LOW_LIMBS) : low;
}

// One level of Karatsuba. Each of its three parts runs through the whole sum, so its columns stay
// in registers and the parts are joined only once. A part may wrap round; the joined columns do
// not.
PB_INLINE void pb_sum_of_products(pb_column* columns, pb_machine machine, pb_step step) {
  pb_column middle[PB_HALF_COLUMNS];
  pb_clear(middle, PB_HALF_COLUMNS);
  PB_KEEP_ROLLED
  for (pb_u32 pair = 0; pair < step->count; ++pair) {
    pb_word sums[PB_LOW_LIMBS];
    PB_UNROLL
    for (int j = 0; j < PB_LOW_LIMBS; ++j) {
      sums[j] = pb_both_halves(pb_factor(machine, step, 2 * pair + 1), j);
    }
    const pb_register a = pb_factor(machine, step, 2 * pair);
    const pb_word* b = sums;
    PB_UNROLL
    for (int i = 0; i < PB_LOW_LIMBS; ++i) {
      const pb_word limb = pb_both_halves(a, i);
      PB_HIDE(b);
      PB_UNROLL
      for (int j = 0; j < PB_LOW_LIMBS; ++j) pb_multiply_add(middle + i + j, limb, b[j]);
    }
  }

  pb_column high[PB_HALF_COLUMNS];
  pb_clear(high, PB_HALF_COLUMNS);
  pb_schoolbook(high, machine, step, PB_LOW_LIMBS, PB_LIMBS - PB_LOW_LIMBS);
  pb_clear(columns, 2 * PB_LIMBS);
  pb_schoolbook(columns, machine, step, 0, PB_LOW_LIMBS);
  PB_UNROLL
  for (int i = 0; i < PB_HALF_COLUMNS; ++i) middle[i] -= columns[i] + high[i];
  PB_UNROLL
  for (int i = 0; i < PB_HALF_COLUMNS; ++i) {
    columns[PB_LOW_LIMBS + i] += middle[i];
    if (2 * PB_LOW_LIMBS + i < 2 * PB_LIMBS) columns[2 * PB_LOW_LIMBS + i] += high[i];
  }
}

#endif

#endif
