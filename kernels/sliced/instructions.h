// The bitsliced instructions that are the same in either characteristic, for one thread or for a
// group of threads that share the coefficients out among themselves.
//
// Word i of a register holds the coefficient of x^i of every lane. Words from PB_DEGREE up to
// PB_REGISTER_WORDS are zero, so a multiplier can split a register evenly; every instruction
// writes them. No branch or address depends on what a lane holds, and no lane affects another.
//
// Scratch starts with 2 * PB_REGISTER_WORDS words for a polynomial that is not yet reduced.
// PB_REGISTER_WORDS is a multiple of PB_TILE * PB_THREADS.
#ifndef PAIRBATCH_KERNELS_SLICED_INSTRUCTIONS_H
#define PAIRBATCH_KERNELS_SLICED_INSTRUCTIONS_H

#include "kernels/sliced/division.h"

// The same encoded digit, from the lowest bits of the argument, in every lane.
PB_INLINE pb_word pb_digit(pb_u32 bits) {
  return pb_decode(pb_broadcast(bits & 1), pb_broadcast(bits >> 1 & 1));
}

PB_INLINE pb_u32 pb_is_subtracted(pb_step step, pb_u32 term) { return step->signs >> term & 1; }

// Products are summed as if the first were positive, and pb_reduce_and_add gives them its sign.
PB_INLINE pb_u32 pb_opposes_first_product(pb_step step, pb_u32 pair) {
  return pb_is_subtracted(step, pair) ^ pb_is_subtracted(step, 0);
}

// Adds the operands from `first` on and the constant term to a tile of words, and stores it.
// Taking a whole tile for each operand pays for finding that operand only once.
PB_INLINE void pb_finish_tile(pb_machine machine, pb_step step, pb_u32 first, int start,
                              pb_word* tile) {
  if (start == 0) tile[0] = pb_add(tile[0], pb_digit(step->bits));
  PB_KEEP_ROLLED
  for (pb_u32 index = first; index < step->operand_count; ++index) {
    const pb_register addend = pb_operand(machine, step, index) + start;
    const pb_u32 negative = pb_is_subtracted(step, index - step->count);
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) {
      tile[k] = pb_add(tile[k], pb_negate_if(addend[k * PB_THREADS], negative));
    }
  }
  const pb_register target = pb_target(machine, step) + start;
  PB_UNROLL
  for (int k = 0; k < PB_TILE; ++k) target[k * PB_THREADS] = tile[k];
}

// Most sums are a + b or a - b. One thread runs those with no tile to fill and no sign to apply.
PB_INLINE bool pb_run_short_sum(pb_machine machine, pb_step step) {
  if (PB_THREADS > 1 || step->operand_count != 2 || step->signs == 3) return false;
  const pb_register a = pb_operand(machine, step, pb_is_subtracted(step, 0));
  const pb_register b = pb_operand(machine, step, 1 - pb_is_subtracted(step, 0));
  const pb_register target = pb_target(machine, step);
  if (step->signs == 0) {
    for (int i = 0; i < PB_REGISTER_WORDS; ++i) target[i] = pb_add(a[i], b[i]);
  } else {
    for (int i = 0; i < PB_REGISTER_WORDS; ++i) target[i] = pb_subtract(a[i], b[i]);
  }
  target[0] = pb_add(target[0], pb_digit(step->bits));
  return true;
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  if (pb_run_short_sum(machine, step)) return;
  for (int start = PB_THREAD; start < PB_REGISTER_WORDS; start += PB_TILE * PB_THREADS) {
    pb_word tile[PB_TILE];
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) tile[k] = pb_zero();
    if (step->operand_count > 0) {
      const pb_register first = pb_operand(machine, step, 0) + start;
      PB_UNROLL
      for (int k = 0; k < PB_TILE; ++k) {
        tile[k] = pb_negate_if(first[k * PB_THREADS], pb_is_subtracted(step, 0));
      }
    }
    pb_finish_tile(machine, step, 1, start, tile);
  }
}

// The last phases of a product instruction, once its unreduced sum is in scratch.
PB_INLINE pb_progress pb_reduce_and_add(pb_machine machine, pb_step step, int round) {
  if (round < pb_quotient_rounds(PB_BY_MODULUS)) {
    pb_find_quotient(machine.scratch, PB_BY_MODULUS, round);
    return PB_UNFINISHED;
  }
  const pb_u32 negative = pb_is_subtracted(step, 0);
  for (int start = PB_THREAD; start < PB_REGISTER_WORDS; start += PB_TILE * PB_THREADS) {
    pb_word tile[PB_TILE];
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) {
      const int i = start + k * PB_THREADS;
      tile[k] = pb_zero();
      if (i < PB_DEGREE) tile[k] = pb_negate_if(pb_remainder(machine.scratch, i), negative);
    }
    pb_finish_tile(machine, step, 2 * step->count, start, tile);
  }
  return PB_FINISHED;
}

// Instructions that move words about read them from a copy, as the operand may be the target.
PB_INLINE pb_progress pb_copy_to_scratch(pb_machine machine,
                                         PB_REGISTER_SPACE const pb_word* source) {
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    machine.scratch[i] = source[i];
  }
  return PB_UNFINISHED;
}

// A repeated map starts from the operand, and goes on from its own last result.
PB_INLINE pb_register pb_latest(pb_machine machine, pb_step step) {
  return machine.phase == 0 ? pb_operand(machine, step, 0) : pb_target(machine, step);
}

// Keeps one plane for each thread in scratch, for the next phase.
PB_INLINE pb_progress pb_set_aside(pb_machine machine, pb_plane plane) {
  machine.scratch[PB_THREAD] = pb_one_where(plane);
  return PB_UNFINISHED;
}

PB_INLINE pb_plane pb_set_aside_by(pb_machine machine, int thread) {
  return pb_nonzero(machine.scratch[thread]);
}

PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, pb_plane mask) {
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    target[i] = pb_one_where(i == 0 ? mask : pb_broadcast(0));
  }
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  pb_plane any = pb_broadcast(0);
  if (machine.phase == 0) {
    const pb_register a = pb_operand(machine, step, 0);
    PB_FOR_EACH (i, PB_REGISTER_WORDS) {
      any |= pb_nonzero(a[i]);
    }
    return pb_set_aside(machine, any);
  }
  for (int thread = 0; thread < PB_THREADS; ++thread) any |= pb_set_aside_by(machine, thread);
  return pb_store_mask(machine, step, ~any);
}

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int exponent) {
  if (machine.phase > 0) return pb_store_mask(machine, step, pb_set_aside_by(machine, PB_THREAD));
  return pb_set_aside(machine, pb_nonzero(pb_operand(machine, step, 0)[exponent]));
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  if (machine.phase == 0) return pb_set_aside(machine, pb_nonzero(pb_operand(machine, step, 0)[0]));
  const pb_plane mask = pb_set_aside_by(machine, PB_THREAD);
  const pb_register if_set = pb_operand(machine, step, 1);
  const pb_register if_clear = pb_operand(machine, step, 2);
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    target[i] = pb_choose(mask, if_set[i], if_clear[i]);
  }
  return PB_FINISHED;
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  const pb_register target = pb_target(machine, step);
  const int bits = 32 * (int)step->count;
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    const int bit = i * PB_DIGIT_BITS;
    target[i] = pb_digit(bit < bits ? words[bit / 32] >> bit % 32 : 0);
  }
}

// The word that a read makes of the lowest and the highest bit of an encoded digit.
PB_INLINE pb_word pb_word_read(pb_step step, pb_plane low, pb_plane high) {
  return step->opcode == PB_OP_READ ? pb_decode(low, high) : pb_one_where(low & high);
}

// Bit `bit` of the integer that a write makes of an element.
PB_INLINE pb_plane pb_bit_written(pb_step step, pb_scratch_view a, int bit) {
  const bool whole_digits = PB_DIGIT_BITS == 1 || step->opcode == PB_OP_WRITE;
  const int i = whole_digits ? bit / PB_DIGIT_BITS : bit;
  if (i >= PB_DEGREE) return pb_broadcast(0);
  return whole_digits ? pb_encode(a[i], bit % PB_DIGIT_BITS) : pb_nonzero(a[i]);
}

#endif
