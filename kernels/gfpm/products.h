// Sums, and sums of products with one reduction.
//
// Scratch holds three arrays. For factors a and b, whose digits outside 0 to m - 1 are 0:
//   columns   of the unreduced product
//   pairs     a[2i] and a[2i + 1], for each i
//   windows   b[j] and b[j - 1], for each j from -PB_TILE up
// so that column k is the sum over i of the dot product of pair i and window k - 2i.
#ifndef PAIRBATCH_KERNELS_GFPM_PRODUCTS_H
#define PAIRBATCH_KERNELS_GFPM_PRODUCTS_H

#include "kernels/runtime/machine.h"

// This thread's digit. Those of a warp are interleaved, so that its loads coalesce.
#define PB_AT(array, i) (array)[(i)*PB_THREADS + PB_THREAD]

enum { PB_FIRST_PAIR = PB_COLUMNS, PB_WINDOW_0 = PB_FIRST_PAIR + PB_PAIRS + PB_TILE };

PB_INLINE pb_sum pb_digit_of(int coefficient) {
  return pb_splat(coefficient < 0 ? coefficient + PB_CHARACTERISTIC : coefficient);
}

PB_INLINE void pb_pack(pb_scratch scratch, PB_REGISTER_SPACE const pb_word* a,
                       PB_REGISTER_SPACE const pb_word* b, int coefficient) {
  const pb_sum scale = pb_digit_of(coefficient);
  PB_KEEP_ROLLED
  for (int i = 0; i < PB_PAIRS; ++i) {
    pb_sum even = PB_AT(a, 2 * i);
    pb_sum odd = 2 * i + 1 < PB_DEGREE ? PB_AT(a, 2 * i + 1) : pb_splat(0);
    if (coefficient != 1) {
      even = pb_reduced(even * scale);
      odd = pb_reduced(odd * scale);
    }
    PB_AT(scratch, PB_FIRST_PAIR + i) = (pb_word)pb_pair(even, odd);
  }
  pb_sum below = pb_splat(0);
  PB_UNROLL_BY_4
  for (int j = 0; j < PB_DEGREE; ++j) {
    const pb_sum digit = PB_AT(b, j);
    PB_AT(scratch, PB_WINDOW_0 + j) = (pb_word)pb_window(digit, below);
    below = digit;
  }
  PB_AT(scratch, PB_WINDOW_0 + PB_DEGREE) = (pb_word)pb_window(pb_splat(0), below);
}

// A tile takes every pair that any of its columns needs. The others meet windows of zeros.
PB_INLINE void pb_add_to_columns(pb_scratch scratch, bool is_first) {
  PB_KEEP_ROLLED
  for (int k = 0; k < PB_COLUMNS; k += PB_TILE) {
    pb_sum sums[PB_TILE];
    PB_UNROLL
    for (int t = 0; t < PB_TILE; ++t) sums[t] = is_first ? pb_splat(0) : PB_AT(scratch, k + t);
    const int end = (k + PB_TILE) / 2 < PB_PAIRS ? (k + PB_TILE) / 2 : PB_PAIRS;
    PB_KEEP_ROLLED
    for (int i = k < PB_DEGREE ? 0 : (k - PB_DEGREE + 1) / 2; i < end; ++i) {
      const pb_sum pair = PB_AT(scratch, PB_FIRST_PAIR + i);
      pb_scratch_view windows = scratch + (PB_WINDOW_0 + k - 2 * i) * PB_THREADS;
      PB_HIDE(windows);
      PB_UNROLL
      for (int t = 0; t < PB_TILE; ++t) sums[t] = pb_dot(pair, PB_AT(windows, t), sums[t]);
    }
    PB_UNROLL
    for (int t = 0; t < PB_TILE; ++t) PB_AT(scratch, k + t) = (pb_word)sums[t];
  }
}

// x^m is the sum of the folds: each a digit times a power of x.
PB_INLINE void pb_fold_columns(pb_scratch columns) {
  PB_UNROLL_BY_4
  for (int k = PB_DEGREE - 2; k >= 0; --k) {
    const pb_sum high = pb_reduced(PB_AT(columns, k + PB_DEGREE));
#define PB_FOLD(exponent, digit) \
  PB_AT(columns, k + (exponent)) = (pb_word)(PB_AT(columns, k + (exponent)) + high * (digit));
    PB_FOR_EACH_FOLD(PB_FOLD)
  }
}

// Stores so many digits of the result, from `first` up: the addends, and the columns if there are
// products. A target is only written where every operand has been read.
PB_INLINE void pb_finish_digits(pb_machine machine, pb_step step, bool has_columns, int first,
                                int count) {
  pb_sum sums[PB_TILE];
  PB_UNROLL
  for (int t = 0; t < count; ++t) {
    sums[t] = has_columns ? PB_AT(machine.scratch, first + t) : pb_splat(0);
  }
  if (first == 0) sums[0] += pb_splat((int)step->bits);
  PB_KEEP_ROLLED
  for (pb_u32 index = 2 * step->count; index < step->operand_count; ++index) {
    const pb_register addend = pb_term_operand(machine, step, index) + first * PB_THREADS;
    const pb_sum scale = pb_digit_of(pb_term_coefficient(step, index));
    PB_UNROLL
    for (int t = 0; t < count; ++t) sums[t] += scale * PB_AT(addend, t);
  }
  const pb_register target = pb_target(machine, step) + first * PB_THREADS;
  PB_UNROLL
  for (int t = 0; t < count; ++t) PB_AT(target, t) = (pb_word)pb_reduced(sums[t]);
}

PB_INLINE void pb_finish(pb_machine machine, pb_step step, bool has_columns) {
  const int whole_tiles = PB_DEGREE - PB_DEGREE % PB_TILE;
  PB_KEEP_ROLLED
  for (int first = 0; first < whole_tiles; first += PB_TILE) {
    pb_finish_digits(machine, step, has_columns, first, PB_TILE);
  }
  pb_finish_digits(machine, step, has_columns, whole_tiles, PB_DEGREE % PB_TILE);
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) { pb_finish(machine, step, false); }

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  PB_UNROLL
  for (int t = 1; t <= PB_TILE; ++t) {
    PB_AT(machine.scratch, PB_WINDOW_0 - t) = (pb_word)pb_splat(0);
    PB_AT(machine.scratch, PB_WINDOW_0 + PB_DEGREE + t) = (pb_word)pb_splat(0);
  }
  PB_KEEP_ROLLED
  for (pb_u32 index = 0; index < 2 * step->count; index += 2) {
    pb_pack(machine.scratch, pb_term_operand(machine, step, index),
            pb_operand(machine, step, index + 1), pb_term_coefficient(step, index));
    pb_add_to_columns(machine.scratch, index == 0);
  }
  pb_fold_columns(machine.scratch);
  pb_finish(machine, step, true);
  return PB_FINISHED;
}

#endif
