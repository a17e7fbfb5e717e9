// A routine that only multiplies, as a root or an inverse does, has nothing for a second lane to
// do. So a packed kernel runs it on scalar words, which is four times as fast.
//
// With S for the R of words.hpp, the generated source defines as lists of limbs PB_TO_WORDS = S and
// PB_FROM_WORDS = R^2/S, both modulo p.
#pragma once

#include "kernels/gfp/words.hpp"

#define PB_RUNS_POWERS

PB_TABLE pb_word pb_to_words[PB_LIMBS] = {PB_TO_WORDS};
PB_TABLE pb_word pb_from_words[PB_LIMBS] = {PB_FROM_WORDS};

PB_NOINLINE void pb_multiply_by(pb_column* limbs, const pb_word* constant) {
  pb_column columns[2 * PB_LIMBS];
  pb_clear(columns, 2 * PB_LIMBS);
  PB_KEEP_ROLLED
  for (int i = 0; i < PB_LIMBS; ++i) {
    PB_UNROLL
    for (int j = 0; j < PB_LIMBS; ++j) pb_multiply_add(columns + i + j, limbs[i], constant[j]);
  }
  pb_reduce(columns);
  pb_carry_on(columns + PB_LIMBS, PB_HALF);
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) limbs[i] = columns[PB_LIMBS + i];
}

PB_NOINLINE void pb_run_chain(pb_aliased_word* registers, const pb_u32* bytecode) {
  while (*bytecode != PB_OP_RETURN) {
    const auto* step = reinterpret_cast<pb_step>(bytecode);
    bytecode += PB_INSTRUCTION_WORDS + step->operand_count;
    pb_aliased_word* const target = registers + size_t{step->target} * PB_WORDS;
    const pb_words factors[] = {
        registers + size_t{pb_operand_word(step, 0)} * PB_WORDS,
        registers + size_t{pb_operand_word(step, step->operand_count - 1)} * PB_WORDS};
    if (step->opcode != PB_OP_PRODUCT) {
      __builtin_memmove(target, factors[0], 8UL * PB_WORDS);
    } else if (factors[0] == factors[1]) {
      pb_put_words(target, pb_reduced_square(factors[0]));
    } else {
      pb_put_words(target, pb_reduced_products<1>(factors));
    }
  }
}

// The argument and the result are in the call's target.
PB_INLINE void pb_run_power(pb_machine machine, pb_step step, const pb_u32* bytecode) {
  auto* const registers = reinterpret_cast<pb_aliased_word*>(machine.scratch);
  pb_column limbs[PB_LIMBS];
  pb_load(limbs, pb_target(machine, step));
  pb_multiply_by(limbs, pb_to_words);
  pb_make_canonical(limbs);
  const auto chunk = [&](int k) { return pb_regroup(limbs, PB_LIMBS, PB_LIMB_BITS, 32, k)[0]; };
  for (int i = 0; i < PB_WORDS; ++i) registers[i] = chunk(2 * i) | chunk(2 * i + 1) << 32;

  pb_run_chain(registers, bytecode);

  pb_column chunks[2 * PB_WORDS];
  for (int k = 0; k < 2 * PB_WORDS; ++k)
    chunks[k] = pb_splat(registers[k / 2] >> k % 2 * 32 & 0xffffffff);
  for (int i = 0; i < PB_LIMBS; ++i)
    limbs[i] = pb_regroup(chunks, 2 * PB_WORDS, 32, PB_LIMB_BITS, i);
  pb_multiply_by(limbs, pb_from_words);
  pb_store(machine, step, limbs);
}
