// The montgomery engine: one element in each lane of a vector, or in each thread of a GPU.
//
// It follows lanes.h or packed_lanes.hpp, which lay its registers out.
//
// montgomery_lowering.hpp says what has been done to its programs. A mask is 0 in every limb, or is
// not. No branch or address depends on what a lane holds, and threads never exchange data.
#ifndef PAIRBATCH_KERNELS_GFP_MONTGOMERY_H
#define PAIRBATCH_KERNELS_GFP_MONTGOMERY_H

#include "kernels/runtime/big_endian.h"

PB_INLINE int pb_thread_records(pb_machine machine) {
  const int left = machine.lanes - PB_THREAD;
  return left < PB_THREAD_LANES ? left : PB_THREAD_LANES;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the index is declared, not evaluated.
#define PB_FOR_EACH_RECORD(lane) \
  PB_KEEP_ROLLED                 \
  for (int lane = 0, lane##_end = pb_thread_records(machine); lane < lane##_end; ++lane)
// NOLINTEND(bugprone-macro-parentheses)

// The mask of the lanes whose lowest bit is set.
PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, pb_column bit) {
  pb_column mask[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) mask[i] = pb_widen(pb_one[i]) & (0 - (bit & 1));
  return pb_store(machine, step, mask);
}

// In GF(p) both maps are the identity, and so the tracer drops them.
#define pb_run_frobenius(machine, step) PB_FINISHED
#define pb_run_root(machine, step) PB_FINISHED

PB_INLINE void pb_load_integer(pb_column* columns, pb_machine machine, pb_step step) {
  pb_load(columns, pb_operand(machine, step, 0));
  pb_make_canonical(columns);
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  pb_column columns[PB_LIMBS];
  pb_load_integer(columns, machine, step);
  return pb_store_mask(machine, step, ~pb_any(columns));
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  pb_column columns[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
#if PB_IS_WIDE
    PB_GLOBAL const pb_u32* halves = words + PB_NARROW_LIMBS + 2 * i;
    columns[i] = pb_no_column() + ((pb_u64)halves[1] << 32 | halves[0]);
#else
    columns[i] = pb_widen(pb_word_of((int)words[i]));
#endif
  }
  pb_store(machine, step, columns);
}

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int counter) {
  pb_column columns[PB_LIMBS];
  if (step->operand_count > 0) {
    pb_load_integer(columns, machine, step);
    return pb_store_mask(machine, step, columns[0]);
  }
  const int bit = (int)step->count + (int)step->bits * counter;
  pb_column byte = pb_no_column();
  PB_FOR_EACH_RECORD(lane) {
    PB_LANE(byte, lane) = *(pb_source(machine, step, PB_THREAD + lane) - bit / 8);
  }
  return pb_store_mask(machine, step, byte >> bit % 8);
}

enum { PB_CHUNKS = (PB_LIMBS * PB_LIMB_BITS + 31) / 32 };

PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  pb_column chunks[PB_CHUNKS];
  pb_clear(chunks, PB_CHUNKS);
  PB_FOR_EACH_RECORD(lane) {
    PB_GLOBAL const pb_u8* bytes = pb_source(machine, step, PB_THREAD + lane);
    PB_UNROLL
    for (int k = 0; k < PB_CHUNKS; ++k) {
      PB_LANE(chunks[k], lane) = pb_load_chunk(bytes, (int)step->count, step->bits, k);
    }
  }
  pb_column columns[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i)
    columns[i] = pb_regroup(chunks, PB_CHUNKS, 32, PB_LIMB_BITS, i);
  if (step->opcode != PB_OP_READ) return pb_store_mask(machine, step, pb_take_moduli(columns, 1));
  pb_carry(columns, PB_HALF);
  return pb_store(machine, step, columns);
}

PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  pb_column columns[PB_LIMBS];
  pb_load_integer(columns, machine, step);
  pb_column chunks[PB_CHUNKS];
  PB_UNROLL
  for (int k = 0; k < PB_CHUNKS; ++k)
    chunks[k] = pb_regroup(columns, PB_LIMBS, PB_LIMB_BITS, 32, k);
  PB_FOR_EACH_RECORD(lane) {
    PB_GLOBAL pb_u8* bytes = pb_destination(machine, step, PB_THREAD + lane);
    PB_UNROLL
    for (int k = 0; k < PB_CHUNKS; ++k) {
      pb_store_chunk(bytes, (int)step->count, k, (pb_u32)PB_LANE(chunks[k], lane));
    }
  }
  return PB_FINISHED;
}

#include "kernels/runtime/interpreter_kernel.h"

#endif
