// The montgomery engine's registers when each lane has a record of its own, and the instructions
// that depend on that.
#ifndef PAIRBATCH_KERNELS_GFP_LANES_H
#define PAIRBATCH_KERNELS_GFP_LANES_H

#include "kernels/gfp/columns.h"

#if defined(PB_CUDA) || defined(__OPENCL_VERSION__)
#define PB_THREADS PB_WAVE_THREADS
#else
#define PB_THREADS 1
#endif
#define PB_THREADS_SHARE_NOTHING
#define PB_LANES (PB_THREADS * PB_THREAD_LANES)
#define PB_REGISTER_WORDS (PB_THREADS * PB_LIMBS)
#define PB_SCRATCH_WORDS 0

// Unpacked, a warp's registers in a Miller loop would take all of a multiprocessor's shared memory.
#define PB_LOCAL_REGISTERS PB_IS_PACKED
#define PB_LOCAL_SCRATCH PB_IS_PACKED

#include "kernels/runtime/machine.h"

#define pb_factor pb_operand
#include "kernels/gfp/products.h"

PB_INLINE void pb_load(pb_column* columns, pb_register element) {
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) columns[i] = pb_widen(pb_limb(element, i));
}

PB_INLINE pb_progress pb_store(pb_machine machine, pb_step step, const pb_column* columns) {
  const pb_register target = pb_target(machine, step);
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) target[i * PB_THREADS + PB_THREAD] = pb_narrow(columns[i]);
  return PB_FINISHED;
}

PB_INLINE void pb_add_addends(pb_column* columns, pb_machine machine, pb_step step) {
  if (PB_IS_WIDE && step->offset != 0) pb_add_moduli(columns, (int)step->offset);
  PB_KEEP_ROLLED
  for (pb_u32 index = 2 * step->count; index < step->operand_count; ++index) {
    const pb_register addend = pb_term_operand(machine, step, index);
    const pb_word coefficient = pb_word_of(pb_term_coefficient(step, index));
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) columns[i] += pb_scale(pb_limb(addend, i), coefficient);
  }
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  pb_column columns[PB_LIMBS];
  pb_clear(columns, PB_LIMBS);
  pb_add_addends(columns, machine, step);
  if (PB_IS_WIDE || step->bits != 0) pb_carry(columns, PB_HALF);
  pb_store(machine, step, columns);
}

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  pb_column columns[2 * PB_LIMBS];
  if (step->count == 1 && pb_operand(machine, step, 0) == pb_operand(machine, step, 1)) {
    pb_square(columns, pb_operand(machine, step, 0));
  } else {
    pb_sum_of_products(columns, machine, step);
  }
  // Either order gives the same columns. Each is the faster where it is used.
  if (PB_PAIRS_FOLDS) pb_add_addends(columns + PB_LIMBS, machine, step);
  pb_reduce(columns);
  if (!PB_PAIRS_FOLDS) pb_add_addends(columns + PB_LIMBS, machine, step);
  pb_carry_on(columns + PB_LIMBS, PB_HALF);
  return pb_store(machine, step, columns + PB_LIMBS);
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  pb_column columns[PB_LIMBS];
  pb_load(columns, pb_operand(machine, step, 0));
  const pb_column is_set = 0 - pb_any(columns);
  const pb_register if_set = pb_operand(machine, step, 1);
  pb_load(columns, pb_operand(machine, step, 2));
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
    columns[i] ^= (columns[i] ^ pb_widen(pb_limb(if_set, i))) & is_set;
  }
  return pb_store(machine, step, columns);
}

#if defined(PB_VECTOR_BYTES)

#include "kernels/gfp/transposition.hpp"

PB_INLINE void pb_run_load(pb_machine machine, pb_step step) {
  const pb_u8* rows[PB_THREAD_LANES];
  PB_UNROLL
  for (int lane = 0; lane < PB_THREAD_LANES; ++lane)
    rows[lane] = pb_source(machine, step, lane < machine.lanes ? lane : 0);
  pb_word limbs[PB_LIMBS];
  pb_gather_limbs(limbs, rows);
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS && !PB_IS_WIDE; ++i) limbs[i] = pb_scale(limbs[i], pb_word_of(1));
  pb_store(machine, step, limbs);
}

PB_INLINE void pb_run_store(pb_machine machine, pb_step step) {
  pb_u8 nowhere[8 * PB_STORED_WORDS];
  pb_u8* rows[PB_THREAD_LANES];
  PB_UNROLL
  for (int lane = 0; lane < PB_THREAD_LANES; ++lane)
    rows[lane] = lane < machine.lanes ? pb_destination(machine, step, lane) : nowhere;
  pb_scatter_limbs(rows, pb_operand(machine, step, 0));
}

#else

PB_INLINE void pb_run_load(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step) + PB_THREAD;
  if (PB_THREAD < machine.lanes) {
    PB_GLOBAL const pb_stored_limb* limbs =
        (PB_GLOBAL const pb_stored_limb*)pb_source(machine, step, PB_THREAD);
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) target[i * PB_THREADS] = limbs[i];
  }
}

PB_INLINE void pb_run_store(pb_machine machine, pb_step step) {
  const pb_register element = pb_operand(machine, step, 0) + PB_THREAD;
  if (PB_THREAD < machine.lanes) {
    PB_GLOBAL pb_stored_limb* limbs =
        (PB_GLOBAL pb_stored_limb*)pb_destination(machine, step, PB_THREAD);
    PB_UNROLL
    for (int i = 0; i < PB_STORED_WORDS * 2; ++i) {
      limbs[i] = i < PB_LIMBS ? element[i * PB_THREADS] : 0;
    }
  }
}

#endif

#endif
