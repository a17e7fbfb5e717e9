// The maps of matrix_frobenius.h for one thread, as straight lines. It follows the generated
// pb_power(c, a) and pb_root(c, a), each of which writes the first PB_DEGREE words of c.
#ifndef PAIRBATCH_KERNELS_SLICED_STRAIGHT_FROBENIUS_H
#define PAIRBATCH_KERNELS_SLICED_STRAIGHT_FROBENIUS_H

#include "kernels/sliced/instructions.h"

// The results go to scratch and to the target in turn, so that the last is in the target.
PB_INLINE pb_progress pb_run_map(pb_machine machine, pb_step step, bool is_root) {
  const pb_register target = pb_target(machine, step);
  pb_register from = pb_operand(machine, step, 0);
  if (from == target && step->count % 2 == 1) {
    pb_copy_to_scratch(machine, from);
    from = machine.scratch;
  }
  for (pb_u32 left = step->count; left > 0; --left) {
    const pb_register to = left % 2 == 1 ? target : machine.scratch;
    if (is_root) {
      pb_root(to, from);
    } else {
      pb_power(to, from);
    }
    from = to;
  }
  for (int i = PB_DEGREE; i < PB_REGISTER_WORDS; ++i) target[i] = pb_zero();
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_frobenius(pb_machine machine, pb_step step) {
  return pb_run_map(machine, step, false);
}
PB_INLINE pb_progress pb_run_root(pb_machine machine, pb_step step) {
  return pb_run_map(machine, step, true);
}

#endif
