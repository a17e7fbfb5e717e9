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

// A divisor is named by a shift: the modulus's terms are x^t, and those of g, the square root of
// x in field.hpp, are x^((t + 1) >> 1).
enum { PB_BY_MODULUS = 0, PB_BY_ROOT_OF_X = 1 };

PB_INLINE int pb_tap(int index, int divisor) {
  const int taps[PB_TAP_COUNT] = {PB_TAPS};
  return (taps[index] + divisor) >> divisor;
}

// Replaces the words of a[0, length) from `degree` up by the quotient. Each depends on words at
// least `gap` above it, so that many can be found at once.
PB_INLINE void pb_find_quotient(pb_scratch a, int length, int degree, int divisor) {
  const int gap = degree - pb_tap(0, divisor);
  PB_UNROLL
  for (int end = length - gap; end > degree; end -= gap) {
    const int begin = end - gap > degree ? end - gap : degree;
    PB_FOR_EACH(offset, end - begin) {
      const int i = begin + offset;
      pb_word sum = a[i];
      PB_UNROLL
      for (int k = 0; k < PB_TAP_COUNT; ++k) {
        const int above = i + degree - pb_tap(k, divisor);
        if (above < length) sum ^= a[above];
      }
      a[i] = sum;
    }
    PB_BARRIER;
  }
}

// After pb_find_quotient: word i of the dividend, less the quotient times the divisor's taps.
PB_INLINE pb_word pb_less_taps(pb_scratch a, int length, int degree, int divisor, int i) {
  pb_word sum = a[i];
  PB_UNROLL
  for (int k = 0; k < PB_TAP_COUNT; ++k) {
    const int from = degree + i - pb_tap(k, divisor);
    if (from >= degree && from < length) sum ^= a[from];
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

// Ends a product instruction whose unreduced sum of products is in scratch.
PB_INLINE void pb_reduce_and_add(pb_machine machine, pb_step step) {
  const pb_scratch product = machine.scratch;
  const int length = 2 * PB_DEGREE - 1;
  pb_find_quotient(product, length, PB_DEGREE, PB_BY_MODULUS);
  for (int start = PB_THREAD; start < PB_REGISTER_WORDS; start += PB_TILE * PB_THREADS) {
    pb_word tile[PB_TILE];
    PB_UNROLL
    for (int k = 0; k < PB_TILE; ++k) {
      const int i = start + k * PB_THREADS;
      // The quotient is followed by a zero word, which serves for i = m - 1.
      tile[k] = i < PB_DEGREE ? pb_less_taps(product, length, PB_DEGREE, PB_BY_MODULUS, i) ^
                                    product[PB_DEGREE + i]
                              : pb_broadcast(0);
    }
    pb_finish_tile(machine, step, 2 * step->count, start, tile);
  }
}

PB_INLINE void pb_copy_to_scratch(pb_machine machine, pb_register source) {
  PB_FOR_EACH(i, PB_REGISTER_WORDS) { machine.scratch[i] = source[i]; }
  PB_BARRIER;
}

// (R + Q g)^2 = R(x^2) + x Q(x^2). Word m of the copy is zero, and stands for Q's missing top.
PB_INLINE void pb_run_frobenius(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step);
  const pb_scratch a = machine.scratch;
  PB_KEEP_ROLLED
  for (pb_u32 done = 0; done < step->count; ++done) {
    pb_copy_to_scratch(machine, done == 0 ? pb_operand(machine, step, 0) : target);
    pb_find_quotient(a, PB_DEGREE, PB_HALF_DEGREE, PB_BY_ROOT_OF_X);
    PB_FOR_EACH(i, PB_REGISTER_WORDS / 2) {
      const bool inside = i < PB_HALF_DEGREE;
      target[2 * i] =
          inside ? pb_less_taps(a, PB_DEGREE, PB_HALF_DEGREE, PB_BY_ROOT_OF_X, i) : pb_broadcast(0);
      target[2 * i + 1] = inside ? a[PB_HALF_DEGREE + i] : pb_broadcast(0);
    }
    PB_BARRIER;
  }
}

// The coefficient of x^i in O, where a = E(x^2) + x O(x^2).
PB_INLINE pb_word pb_odd_part(pb_scratch a, int i) {
  return i >= 0 && i < PB_HALF_DEGREE ? a[2 * i + 1] : pb_broadcast(0);
}

// root(E(x^2) + x O(x^2)) = E + O g.
PB_INLINE void pb_run_root(pb_machine machine, pb_step step) {
  const pb_register target = pb_target(machine, step);
  const pb_scratch a = machine.scratch;
  PB_KEEP_ROLLED
  for (pb_u32 done = 0; done < step->count; ++done) {
    pb_copy_to_scratch(machine, done == 0 ? pb_operand(machine, step, 0) : target);
    PB_FOR_EACH(i, PB_REGISTER_WORDS) {
      pb_word sum = i < PB_HALF_DEGREE ? a[2 * i] : pb_odd_part(a, i - PB_HALF_DEGREE);
      PB_UNROLL
      for (int k = 0; k < PB_TAP_COUNT; ++k) sum ^= pb_odd_part(a, i - pb_tap(k, PB_BY_ROOT_OF_X));
      target[i] = sum;
    }
    PB_BARRIER;
  }
}

// The barrier lets every thread finish with an operand that is also the target.
PB_INLINE void pb_store_mask(pb_machine machine, pb_step step, pb_word mask) {
  const pb_register target = pb_target(machine, step);
  PB_BARRIER;
  PB_FOR_EACH(i, PB_REGISTER_WORDS) { target[i] = i == 0 ? mask : pb_broadcast(0); }
}

PB_INLINE void pb_run_is_zero(pb_machine machine, pb_step step) {
  const pb_register a = pb_operand(machine, step, 0);
  pb_word any = pb_broadcast(0);
  PB_FOR_EACH(i, PB_REGISTER_WORDS) { any |= a[i]; }
  machine.scratch[PB_THREAD] = any;
  PB_BARRIER;
  for (int thread = 0; thread < PB_THREADS; ++thread) any |= machine.scratch[thread];
  pb_store_mask(machine, step, ~any);
}

PB_INLINE void pb_run_coefficient(pb_machine machine, pb_step step, int exponent) {
  pb_store_mask(machine, step, pb_operand(machine, step, 0)[exponent]);
}

PB_INLINE void pb_run_select(pb_machine machine, pb_step step) {
  const pb_word mask = pb_operand(machine, step, 0)[0];
  const pb_register if_set = pb_operand(machine, step, 1);
  const pb_register if_clear = pb_operand(machine, step, 2);
  const pb_register target = pb_target(machine, step);
  PB_BARRIER;
  PB_FOR_EACH(i, PB_REGISTER_WORDS) { target[i] = (if_set[i] & mask) | (if_clear[i] & ~mask); }
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  const pb_register target = pb_target(machine, step);
  const int bits = 32 * (int)step->count;
  PB_FOR_EACH(i, PB_REGISTER_WORDS) {
    target[i] = pb_broadcast(i < bits ? words[i / 32] >> i % 32 & 1 : 0);
  }
}

#endif
