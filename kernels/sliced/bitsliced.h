// The bitsliced engine: one thread computes as many lanes as its widest vector has bits.
// It follows the generated pb_multiply (see bitsliced_levels.h).
#ifndef PAIRBATCH_KERNELS_SLICED_BITSLICED_H
#define PAIRBATCH_KERNELS_SLICED_BITSLICED_H

#include "kernels/runtime/big_endian.h"
#include "kernels/sliced/instructions.h"

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  if (machine.phase >= step->count) {
    return pb_reduce_and_add(machine, step, (int)(machine.phase - step->count));
  }
  const pb_u32 pair = machine.phase;
  const pb_scratch sum = machine.scratch;
  const pb_scratch term = sum + 2 * PB_REGISTER_WORDS;
  pb_multiply(pair == 0 ? sum : term, pb_operand(machine, step, 2 * pair),
              pb_operand(machine, step, 2 * pair + 1), term + 2 * PB_REGISTER_WORDS);
  if (pair > 0) {
    const pb_u32 negative = pb_opposes_first_product(step, pair);
    for (int i = 0; i < 2 * PB_DEGREE; ++i)
      sum[i] = pb_add(sum[i], pb_negate_if(term[i], negative));
  }
  return PB_UNFINISHED;
}

// 32 bits of every lane, either as 32 planes or with each lane's bits together.
typedef union {
  pb_plane plane[32];
  pb_u32 chunk[32][PB_PLANE_PARTS];  // of lane 32p + j at [j][p]
} pb_bit_matrix;

// Turns either form into the other, by exchanging ever smaller blocks across the diagonal.
PB_NOINLINE void pb_transpose(pb_bit_matrix* matrix) {
  pb_u32 left_columns = 0x0000ffff;
  for (int size = 16; size > 0; size /= 2, left_columns ^= left_columns << size) {
    for (int row = 0; row < 32; row = (row + size + 1) & ~size) {
      const pb_plane difference =
          ((matrix->plane[row] >> size) ^ matrix->plane[row + size]) & left_columns;
      matrix->plane[row] ^= difference << size;
      matrix->plane[row + size] ^= difference;
    }
  }
}

PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step);
  const int size = (int)step->count;
  const int digits = 32 / PB_DIGIT_BITS;
  for (int chunk = 0; digits * chunk < PB_REGISTER_WORDS; ++chunk) {
    pb_bit_matrix matrix;
    for (int i = 0; i < 32; ++i) matrix.plane[i] = pb_broadcast(0);
    if (4 * chunk < size) {
      for (int lane = 0; lane < machine.lanes; ++lane) {
        matrix.chunk[lane % 32][lane / 32] =
            pb_load_chunk(pb_source(machine, step, lane), size, step->bits, chunk);
      }
      pb_transpose(&matrix);
    }
    for (int i = 0; i < digits && digits * chunk + i < PB_REGISTER_WORDS; ++i) {
      target[digits * chunk + i] = pb_word_read(step, matrix.plane[PB_DIGIT_BITS * i],
                                                matrix.plane[PB_DIGIT_BITS * (i + 1) - 1]);
    }
  }
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  const pb_register source = pb_operand(machine, step, 0);
  const int size = (int)step->count;
  for (int chunk = 0; 4 * chunk < size; ++chunk) {
    pb_bit_matrix matrix;
    for (int i = 0; i < 32; ++i) matrix.plane[i] = pb_bit_written(step, source, 32 * chunk + i);
    pb_transpose(&matrix);
    for (int lane = 0; lane < machine.lanes; ++lane) {
      pb_store_chunk(pb_destination(machine, step, lane), size, chunk,
                     matrix.chunk[lane % 32][lane / 32]);
    }
  }
  return PB_FINISHED;
}

#include "kernels/runtime/interpreter_kernel.h"

#endif
