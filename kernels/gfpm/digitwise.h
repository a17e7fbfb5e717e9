// The digitwise engine, for GF(p^m) with p = 5 or 7: one record in each 16-bit lane of a vector, or
// in each thread of a GPU.
//
// A register is m digits, the lowest first, each below p. No branch or address depends on what a
// lane holds, and threads never exchange data.
#ifndef PAIRBATCH_KERNELS_GFPM_DIGITWISE_H
#define PAIRBATCH_KERNELS_GFPM_DIGITWISE_H

#include "kernels/gfpm/digit.h"

#define PB_THREADS_SHARE_NOTHING
#define PB_LANES (PB_THREADS * PB_THREAD_LANES)
#define PB_REGISTER_WORDS (PB_THREADS * PB_DEGREE)
#define PB_SCRATCH_WORDS (PB_THREADS * (PB_COLUMNS + PB_PAIRS + PB_WINDOWS))
#define PB_LOCAL_REGISTERS PB_IS_PACKED
#define PB_LOCAL_SCRATCH (PB_GROUP_THREADS > 1)

#include "kernels/gfpm/products.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the index is declared, not evaluated.
#define PB_FOR_EACH_DIGIT(i) \
  PB_KEEP_ROLLED             \
  for (int i = 0; i < PB_DEGREE; ++i)
#define PB_FOR_EACH_RECORD(lane) \
  PB_KEEP_ROLLED                 \
  for (int lane = 0; lane < (PB_THREADS == 1 ? machine.lanes : PB_THREAD < machine.lanes); ++lane)
// NOLINTEND(bugprone-macro-parentheses)

// The p-th power is a sparse matrix, whose rows the generated source lists.
PB_INLINE pb_progress pb_run_frobenius(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step);
  // A root is often dense, and no formula takes one, so it is m - 1 powers.
  const pb_u32 turns = step->count * (step->opcode == PB_OP_ROOT ? PB_DEGREE - 1 : 1);
  PB_KEEP_ROLLED
  for (pb_u32 turn = 0; turn < turns; ++turn) {
    const pb_register latest = turn == 0 ? pb_operand(machine, step, 0) : target;
    PB_UNROLL_BY_4
    for (int i = 0; i < PB_DEGREE; ++i) PB_AT(machine.scratch, i) = PB_AT(latest, i);
#define PB_ENTRY(column, digit) ((pb_sum)PB_AT(machine.scratch, column) * (digit))
#define PB_ROW(i, entries) PB_AT(target, i) = (pb_word)pb_reduced(entries);
    PB_FOR_EACH_ROW(PB_ROW, PB_ENTRY)
  }
  return PB_FINISHED;
}

#define pb_run_root pb_run_frobenius

PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, pb_sum bit) {
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH_DIGIT(i) PB_AT(target, i) = (pb_word)(i == 0 ? bit : pb_splat(0));
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  const pb_register element = pb_operand(machine, step, 0);
  pb_sum any = pb_splat(0);
  PB_FOR_EACH_DIGIT(i) any |= PB_AT(element, i);
  return pb_store_mask(machine, step, 1 - pb_is_set(any));
}

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int counter) {
  return pb_store_mask(machine, step, pb_is_set(PB_AT(pb_operand(machine, step, 0), counter)));
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  const pb_sum is_set = 0 - (pb_sum)PB_AT(pb_operand(machine, step, 0), 0);
  const pb_register if_set = pb_operand(machine, step, 1);
  const pb_register if_clear = pb_operand(machine, step, 2);
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH_DIGIT(i) {
    const pb_sum chosen = (PB_AT(if_set, i) & is_set) | (PB_AT(if_clear, i) & ~is_set);
    PB_AT(target, i) = (pb_word)chosen;
  }
  return PB_FINISHED;
}

// 1 where four bits are too large for a digit.
PB_INLINE pb_sum pb_is_excess(pb_sum nibble) { return (nibble + (16 - PB_CHARACTERISTIC)) >> 4; }

PB_INLINE pb_sum pb_clamped(pb_sum nibble) {
  return nibble - pb_is_excess(nibble) * (nibble - (PB_CHARACTERISTIC - 1));
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH_DIGIT(i) {
    const pb_u32 word = i / 8 < (int)step->count ? words[i / 8] : 0;
    PB_AT(target, i) = (pb_word)pb_clamped(pb_splat((int)(word >> i % 8 * 4 & 15)));
  }
}

PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH_DIGIT(i) {
    const int place = (int)step->count - 1 - i / 2;
    pb_sum byte = pb_splat(0);
    if (place >= 0) {
      PB_FOR_EACH_RECORD(lane) {
        PB_LANE(byte, lane) = pb_source(machine, step, PB_THREAD + lane)[place];
      }
    }
    if (place == 0) byte &= pb_splat((int)step->bits);
    const pb_sum nibble = byte >> i % 2 * 4 & 15;
    PB_AT(target, i) =
        (pb_word)(step->opcode == PB_OP_READ ? pb_clamped(nibble) : pb_is_excess(nibble));
  }
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  const pb_register element = pb_operand(machine, step, 0);
  const int digits = step->opcode == PB_OP_WRITE ? 2 : 8;  // in a byte
  const int bytes = (int)step->count;
  PB_KEEP_ROLLED
  for (int place = 0; place < bytes; ++place) {
    const int lowest = (bytes - 1 - place) * digits;
    pb_sum byte = pb_splat(0);
    const int count = lowest + digits < PB_DEGREE ? digits : PB_DEGREE - lowest;
    PB_KEEP_ROLLED
    for (int i = 0; i < count; ++i) {
      const pb_sum digit = PB_AT(element, lowest + i);
      byte |= digits == 2 ? digit << 4 * i : pb_is_set(digit) << i;
    }
    PB_FOR_EACH_RECORD(lane) {
      pb_destination(machine, step, PB_THREAD + lane)[place] = (pb_u8)PB_LANE(byte, lane);
    }
  }
  return PB_FINISHED;
}

#include "kernels/runtime/interpreter_kernel.h"

#endif
