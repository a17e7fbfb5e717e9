// Bitsliced p-th powers and roots in GF(3^m), and in a GF(2^m) whose modulus has an even tap. Both
// are linear, and mostly sparse, so each is a matrix that compiler/frobenius_matrix.cpp derives
// from the modulus. It follows the two generated tables:
//   pb_row_starts   where each row begins among the entries: m rows for the power, m for the root
//   pb_entries      twice the column, plus 1 if the entry is -1
#ifndef PAIRBATCH_KERNELS_SLICED_MATRIX_FROBENIUS_H
#define PAIRBATCH_KERNELS_SLICED_MATRIX_FROBENIUS_H

#include "kernels/sliced/instructions.h"

PB_INLINE pb_word pb_entry_times(pb_scratch_view a, pb_u32 index) {
  const pb_u32 entry = pb_entries[index];
  return pb_negate_if(a[entry / 2], entry % 2);
}

// No row is empty, as both maps are one to one.
PB_INLINE pb_word pb_row_times(pb_scratch_view a, int row) {
  pb_word sum = pb_entry_times(a, pb_row_starts[row]);
  PB_KEEP_ROLLED
  for (pb_u32 index = pb_row_starts[row] + 1; index < pb_row_starts[row + 1]; ++index) {
    sum = pb_add(sum, pb_entry_times(a, index));
  }
  return sum;
}

PB_INLINE pb_progress pb_run_matrix(pb_machine machine, pb_step step, int first_row) {
  if (machine.phase % 2 == 0) return pb_copy_to_scratch(machine, pb_latest(machine, step));
  const pb_register target = pb_target(machine, step);
  PB_KEEP_ROLLED
  for (int i = PB_THREAD; i < PB_REGISTER_WORDS; i += PB_THREADS) {
    target[i] = i < PB_DEGREE ? pb_row_times(machine.scratch, first_row + i) : pb_zero();
  }
  return pb_finished_if(machine.phase + 1 == 2 * step->count);
}

PB_INLINE pb_progress pb_run_frobenius(pb_machine machine, pb_step step) {
  return pb_run_matrix(machine, step, 0);
}

PB_INLINE pb_progress pb_run_root(pb_machine machine, pb_step step) {
  return pb_run_matrix(machine, step, PB_DEGREE);
}

#endif
