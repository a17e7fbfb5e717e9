// Bitsliced GF(2^m): everything but the multiplier and the transposition, for one thread or for
// a group of threads that share the coefficients out among themselves.
//
// Word i of a register holds the coefficient of x^i of every lane. Words from PB_DEGREE up to
// PB_REGISTER_WORDS are zero, so a multiplier can split a register evenly; every instruction
// writes them. No lane affects another.
//
// Scratch starts with 2 * PB_REGISTER_WORDS words for a polynomial that is not yet reduced.
// PB_REGISTER_WORDS is a multiple of PB_TILE * PB_THREADS.
#ifndef PAIRBATCH_KERNELS_GF2M_SLICED_FIELD_H
#define PAIRBATCH_KERNELS_GF2M_SLICED_FIELD_H

#include "kernels/gf2m/sliced_word.h"
#include "kernels/program/machine.h"

#define PB_HALF_DEGREE ((PB_DEGREE + 1) / 2)

// The two divisions that arise: of a product by the modulus, and of an element by g, the square
// root of x in field.hpp. Adding this number to an exponent of the modulus and then shifting by
// it gives the divisor's exponent.
typedef enum { PB_BY_MODULUS = 0, PB_BY_ROOT_OF_X = 1 } pb_divisor;

PB_INLINE int pb_degree(pb_divisor divisor) { return (PB_DEGREE + (int)divisor) >> divisor; }

PB_INLINE int pb_tap(pb_divisor divisor, int index) {
  const int taps[PB_TAP_COUNT] = {PB_TAPS};
  return (taps[index] + (int)divisor) >> divisor;
}

PB_INLINE int pb_dividend_words(pb_divisor divisor) { return 2 * pb_degree(divisor) - 1; }

// A word of the quotient depends only on words this far above it, or further.
PB_INLINE int pb_gap(pb_divisor divisor) { return pb_degree(divisor) - pb_tap(divisor, 0); }

PB_INLINE int pb_quotient_rounds(pb_divisor divisor) {
  return (pb_degree(divisor) - 2) / pb_gap(divisor);
}

// The rounds replace the dividend's words from the divisor's degree up by the quotient, a gap's
// worth at a time from the top. The highest gap is right already.
PB_INLINE void pb_find_quotient(pb_scratch a, pb_divisor divisor, int round) {
  const int length = pb_dividend_words(divisor);
  const int top = length - 1 - (pb_quotient_rounds(divisor) > 1 ? round + 1 : 1) * pb_gap(divisor);
  PB_FOR_EACH (offset, pb_gap(divisor)) {
    const int i = top - offset;
    if (i < pb_degree(divisor)) continue;
    pb_word sum = a[i] ^ a[i + pb_gap(divisor)];
    PB_UNROLL
    for (int k = 1; k < PB_TAP_COUNT; ++k) {
      const int above = i + pb_degree(divisor) - pb_tap(divisor, k);
      if (above < length) sum ^= a[above];
    }
    a[i] = sum;
  }
}

// With the quotient found: word i of the dividend, less the quotient times the divisor's taps.
PB_INLINE pb_word pb_less_taps(pb_scratch_view a, pb_divisor divisor, int i) {
  pb_word sum = a[i];
  PB_UNROLL
  for (int k = 0; k < PB_TAP_COUNT; ++k) {
    if (i >= pb_tap(divisor, k)) sum ^= a[pb_degree(divisor) + i - pb_tap(divisor, k)];
  }
  return sum;
}

// Adds the operands from `first` on and the constant term to a tile of words, and stores it.
// Taking a whole tile for each operand pays for finding that operand only once.
PB_INLINE void pb_finish_tile(pb_machine machine, pb_step step, pb_u32 first, int start,
                              pb_word* tile) {
  if (start == 0) tile[0] ^= pb_broadcast(step->bits);
  PB_KEEP_ROLLED
  for (pb_u32 index = first; index < step->operand_count; ++index) {
    const pb_register addend = pb_operand(machine, step, index) + start;
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) tile[k] ^= addend[k * PB_THREADS];
  }
  const pb_register target = pb_target(machine, step) + start;
  PB_UNROLL
  for (int k = 0; k < PB_TILE; ++k) target[k * PB_THREADS] = tile[k];
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  for (int start = PB_THREAD; start < PB_REGISTER_WORDS; start += PB_TILE * PB_THREADS) {
    pb_word tile[PB_TILE];
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) tile[k] = pb_broadcast(0);
    pb_finish_tile(machine, step, 0, start, tile);
  }
}

// The last phases of a product instruction, once its unreduced sum is in scratch.
PB_INLINE pb_progress pb_reduce_and_add(pb_machine machine, pb_step step, int round) {
  const pb_scratch product = machine.scratch;
  if (round < pb_quotient_rounds(PB_BY_MODULUS)) {
    pb_find_quotient(product, PB_BY_MODULUS, round);
    return PB_UNFINISHED;
  }
  for (int start = PB_THREAD; start < PB_REGISTER_WORDS; start += PB_TILE * PB_THREADS) {
    pb_word tile[PB_TILE];
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) {
      const int i = start + k * PB_THREADS;
      // The quotient is followed by a zero word, which serves for i = m - 1.
      tile[k] = i < PB_DEGREE ? pb_less_taps(product, PB_BY_MODULUS, i) ^ product[PB_DEGREE + i]
                              : pb_broadcast(0);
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

// (R + Q g)^2 = R(x^2) + x Q(x^2). Word m of the copy is zero, and stands for Q's missing top.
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

// root(E(x^2) + x O(x^2)) = E + O g.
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

// Keeps one word for each thread in scratch, for the next phase.
PB_INLINE pb_progress pb_set_aside(pb_machine machine, pb_word word) {
  machine.scratch[PB_THREAD] = word;
  return PB_UNFINISHED;
}

PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, pb_word mask) {
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    target[i] = i == 0 ? mask : pb_broadcast(0);
  }
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  pb_word any = pb_broadcast(0);
  if (machine.phase == 0) {
    const pb_register a = pb_operand(machine, step, 0);
    PB_FOR_EACH (i, PB_REGISTER_WORDS) {
      any |= a[i];
    }
    return pb_set_aside(machine, any);
  }
  for (int thread = 0; thread < PB_THREADS; ++thread) any |= machine.scratch[thread];
  return pb_store_mask(machine, step, ~any);
}

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int exponent) {
  if (machine.phase == 0) return pb_set_aside(machine, pb_operand(machine, step, 0)[exponent]);
  return pb_store_mask(machine, step, machine.scratch[PB_THREAD]);
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  if (machine.phase == 0) return pb_set_aside(machine, pb_operand(machine, step, 0)[0]);
  const pb_word mask = machine.scratch[PB_THREAD];
  const pb_register if_set = pb_operand(machine, step, 1);
  const pb_register if_clear = pb_operand(machine, step, 2);
  const pb_register target = pb_target(machine, step);
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    target[i] = (if_set[i] & mask) | (if_clear[i] & ~mask);
  }
  return PB_FINISHED;
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  const pb_register target = pb_target(machine, step);
  const int bits = 32 * (int)step->count;
  PB_FOR_EACH (i, PB_REGISTER_WORDS) {
    target[i] = pb_broadcast(i < bits ? words[i / 32] >> i % 32 & 1 : 0);
  }
}

#endif
