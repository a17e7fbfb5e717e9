// The instructions of a field program, for one record. A register is as wide as a memory word, and
// bytes shift in and out of an element one at a time.
#ifndef PAIRBATCH_FPGA_PORT_OPENCL_INSTRUCTIONS_H
#define PAIRBATCH_FPGA_PORT_OPENCL_INSTRUCTIONS_H

#include "fpga-port/opencl/field.h"
#include "kernels/runtime/machine.h"

enum { PB_DIGITS_IN_A_BYTE = 8 / PB_DIGIT_BITS, PB_DIGIT_MASK = (1 << PB_DIGIT_BITS) - 1 };

PB_INLINE pb_element pb_load(pb_machine machine, pb_step step, pb_u32 operand) {
  const pb_register from = pb_operand(machine, step, operand);
  pb_element a;
  PB_UNROLL
  for (int i = 0; i < PB_ELEMENT_WORDS; ++i) a.word[i] = from[i];
  return a;
}

PB_INLINE pb_progress pb_store(pb_machine machine, pb_step step, pb_element a) {
  const pb_register to = pb_target(machine, step);
  PB_UNROLL
  for (int i = 0; i < PB_ELEMENT_WORDS; ++i) to[i] = a.word[i];
  return PB_FINISHED;
}

PB_INLINE pb_element pb_add_term(pb_element sum, pb_element a, pb_step step, pb_u32 term) {
  const pb_u32 negative = step->signs >> term & 1;
  PB_UNROLL
  for (int i = 0; i < PB_ELEMENT_WORDS; ++i) {
    sum.word[i] = pb_add(sum.word[i], pb_negate_if(a.word[i], negative));
  }
  return sum;
}

// Adds the operands that are not factors.
PB_INLINE pb_progress pb_finish_sum(pb_machine machine, pb_step step, pb_element sum) {
  for (pb_u32 operand = 2 * step->count; operand < step->operand_count; ++operand) {
    sum = pb_add_term(sum, pb_load(machine, step, operand), step, operand - step->count);
  }
  return pb_store(machine, step, sum);
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  pb_finish_sum(machine, step, pb_small(step->bits));
}

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  pb_element sum = pb_small(step->bits);
  for (pb_u32 pair = 0; pair < step->count; ++pair) {
    const pb_element product =
        pb_multiply(pb_load(machine, step, 2 * pair), pb_load(machine, step, 2 * pair + 1));
    sum = pb_add_term(sum, product, step, pair);
  }
  return pb_finish_sum(machine, step, sum);
}

PB_INLINE pb_progress pb_raise(pb_machine machine, pb_step step, pb_u32 count) {
  pb_element a = pb_load(machine, step, 0);
  PB_PIPELINED
  for (pb_u32 i = 0; i < count; ++i) a = pb_frobenius(a);
  return pb_store(machine, step, a);
}

PB_INLINE pb_progress pb_run_frobenius(pb_machine machine, pb_step step) {
  return pb_raise(machine, step, step->count);
}

PB_INLINE pb_progress pb_run_root(pb_machine machine, pb_step step) {
#if defined(PB_ROOT_OF_X)
  pb_element a = pb_load(machine, step, 0);
  PB_PIPELINED
  for (pb_u32 i = 0; i < step->count; ++i) a = pb_root(a);
  return pb_store(machine, step, a);
#else
  return pb_raise(machine, step, PB_DEGREE - step->count % PB_DEGREE);
#endif
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  const pb_element a = pb_load(machine, step, 0);
  pb_plane any = 0;
  PB_UNROLL
  for (int i = 0; i < PB_ELEMENT_WORDS; ++i) any |= pb_nonzero(a.word[i]);
  return pb_store(machine, step, pb_small(any == 0 ? 1 : 0));
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  const pb_plane mask = pb_broadcast(pb_nonzero(pb_load(machine, step, 0).word[0]) & 1);
  const pb_element if_set = pb_load(machine, step, 1);
  pb_element chosen = pb_load(machine, step, 2);
  PB_UNROLL
  for (int i = 0; i < PB_ELEMENT_WORDS; ++i) {
    chosen.word[i] = pb_choose(mask, if_set.word[i], chosen.word[i]);
  }
  return pb_store(machine, step, chosen);
}

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int exponent) {
  const pb_word word = pb_operand(machine, step, 0)[exponent / 32];
  return pb_store(machine, step, pb_small(pb_nonzero(word) >> exponent % 32 & 1));
}

// Shifts an encoded byte in from below.
PB_INLINE pb_element pb_append_byte(pb_element a, pb_u32 byte) {
  a = pb_narrow(pb_shifted(pb_widen(a), PB_DIGITS_IN_A_BYTE));
  PB_UNROLL
  for (int i = 0; i < PB_DIGITS_IN_A_BYTE; ++i) {
    a.word[0] = pb_with_coefficient(a.word[0], i, byte >> i * PB_DIGIT_BITS & PB_DIGIT_MASK);
  }
  return a;
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, PB_GLOBAL const pb_u32* words) {
  pb_element a = pb_small(0);
  for (int i = 4 * (int)step->count - 1; i >= 0; --i) {
    a = pb_append_byte(a, words[i / 4] >> 8 * (i % 4));
  }
  pb_store(machine, step, a);
}

PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  PB_GLOBAL const pb_u8* bytes = pb_source(machine, step, 0);
  pb_element a = pb_small(0);
  for (pb_u32 i = 0; i < step->count; ++i) {
    const pb_u32 byte = bytes[i] & (i == 0 ? step->bits : 0xff);
    a = pb_append_byte(a, step->opcode == PB_OP_READ ? byte : byte & byte >> 1 & 0x55);
  }
  return pb_store(machine, step, a);
}

// PB_OP_WRITE_BITS only ever writes one byte.
PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  PB_GLOBAL pb_u8* bytes = pb_destination(machine, step, 0);
  pb_element a = pb_load(machine, step, 0);
  for (int i = (int)step->count - 1; i >= 0; --i) {
    pb_u32 digits = 0;
    PB_UNROLL
    for (int k = 0; k < PB_DIGITS_IN_A_BYTE; ++k) {
      digits |= pb_coefficient(a.word[0], k) << k * PB_DIGIT_BITS;
    }
    bytes[i] = (pb_u8)(step->opcode == PB_OP_WRITE ? digits : pb_nonzero(a.word[0]));
    a = pb_narrow(pb_shifted(pb_widen(a), -PB_DIGITS_IN_A_BYTE));
  }
  return PB_FINISHED;
}

#endif
