// The montgomery engine: one record in each lane of a vector, or in each thread of a GPU.
//
// montgomery_lowering.hpp says what has been done to its programs. A mask is 0 in every limb, or is
// not. No branch or address depends on what a lane holds, and threads never exchange data.
#ifndef PAIRBATCH_KERNELS_GFP_MONTGOMERY_H
#define PAIRBATCH_KERNELS_GFP_MONTGOMERY_H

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

#include "kernels/gfp/products.h"
#include "kernels/runtime/big_endian.h"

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

// The mask of the lanes whose lowest bit is set.
PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, pb_column bit) {
  pb_column mask[PB_LIMBS];
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) mask[i] = pb_widen(pb_one[i]) & (0 - (bit & 1));
  return pb_store(machine, step, mask);
}

// 1 in the lanes where some limb is not 0.
PB_INLINE pb_column pb_any(const pb_column* columns) {
  pb_column any = pb_no_column();
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) any |= columns[i];
  return (any | (0 - any)) >> 63;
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

PB_INLINE int pb_thread_records(pb_machine machine) {
  const int left = machine.lanes - PB_THREAD;
  return left < PB_THREAD_LANES ? left : PB_THREAD_LANES;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the index is declared, not evaluated.
#define PB_FOR_EACH_RECORD(lane) \
  PB_KEEP_ROLLED                 \
  for (int lane = 0, lane##_end = pb_thread_records(machine); lane < lane##_end; ++lane)
// NOLINTEND(bugprone-macro-parentheses)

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

// An element of a resident array is PB_STORED_WORDS words of 64 bits: its limbs, then zeros.
#if PB_IS_WIDE
typedef pb_u64 pb_stored_limb;
#else
typedef int pb_stored_limb;
#endif

PB_INLINE void pb_run_load(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step) + PB_THREAD;
  PB_FOR_EACH_RECORD(lane) {
    PB_GLOBAL const pb_stored_limb* limbs =
        (PB_GLOBAL const pb_stored_limb*)pb_source(machine, step, PB_THREAD + lane);
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) PB_LANE(target[i * PB_THREADS], lane) = (pb_lane)limbs[i];
  }
}

PB_INLINE void pb_run_store(pb_machine machine, pb_step step) {
  const pb_register element = pb_operand(machine, step, 0) + PB_THREAD;
  PB_FOR_EACH_RECORD(lane) {
    PB_GLOBAL pb_stored_limb* limbs =
        (PB_GLOBAL pb_stored_limb*)pb_destination(machine, step, PB_THREAD + lane);
    PB_UNROLL
    for (int i = 0; i < PB_STORED_WORDS * (PB_IS_WIDE ? 1 : 2); ++i) {
      limbs[i] = i < PB_LIMBS ? (pb_stored_limb)PB_LANE(element[i * PB_THREADS], lane) : 0;
    }
  }
}

#include "kernels/runtime/interpreter_kernel.h"

#endif
