// Bitsliced squares and square roots in GF(2^m).
//
// Where the degree and every tap are odd, multiplying the modulus by x gives x = g(x^2), where
//   g(x) = x^((m+1)/2) + the sum of x^((t+1)/2) over the taps t
// is the square root of x. The engines take roots and squares through g:
//   root(E(x^2) + x O(x^2)) = E + O g,     (R + Q g)^2 = R(x^2) + x Q(x^2).
// So a root needs no reduction, and a square needs one of half the usual width.
#ifndef PAIRBATCH_KERNELS_GF2M_SLICED_FROBENIUS_H
#define PAIRBATCH_KERNELS_GF2M_SLICED_FROBENIUS_H

#include "kernels/sliced/instructions.h"

#define PB_HALF_DEGREE ((PB_DEGREE + 1) / 2)

// Word m of the copy is zero, and stands for Q's missing top.
PB_INLINE pb_progress pb_run_frobenius(pb_machine machine, pb_step step) {
  const pb_u32 phases = 2 + (pb_u32)pb_quotient_rounds(PB_BY_ROOT_OF_X);
  const pb_u32 stage = machine.phase % phases;
  const pb_scratch a = machine.scratch;
  if (stage == 0) return pb_copy_to_scratch(machine, pb_latest(machine, step));
  if (stage < phases - 1) {
    pb_find_quotient(a, PB_BY_ROOT_OF_X, (int)stage - 1);
    return PB_UNFINISHED;
  }
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH (i, PB_REGISTER_WORDS / 2) {
    const bool inside = i < PB_HALF_DEGREE;
    target[2 * i] = inside ? pb_less_taps(a, PB_BY_ROOT_OF_X, i) : pb_broadcast(0);
    target[2 * i + 1] = inside ? a[PB_HALF_DEGREE + i] : pb_broadcast(0);
  }
  return pb_finished_if(machine.phase + 1 == phases * step->count);
}

// The coefficient of x^i in O, where a = E(x^2) + x O(x^2).
PB_INLINE pb_word pb_odd_part(pb_scratch_view a, int i) {
  return i >= 0 && i < PB_HALF_DEGREE ? a[2 * i + 1] : pb_broadcast(0);
}

PB_INLINE pb_progress pb_run_root(pb_machine machine, pb_step step) {
  if (machine.phase % 2 == 0) return pb_copy_to_scratch(machine, pb_latest(machine, step));
  const pb_register target = pb_target(machine, step);
  const pb_scratch a = machine.scratch;
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    pb_word sum = i < PB_HALF_DEGREE ? a[2 * i] : pb_odd_part(a, i - PB_HALF_DEGREE);
    PB_UNROLL
    for (int k = 0; k < PB_TAP_COUNT; ++k) sum ^= pb_odd_part(a, i - pb_tap(PB_BY_ROOT_OF_X, k));
    target[i] = sum;
  }
  return pb_finished_if(machine.phase + 1 == 2 * step->count);
}

#endif
