// The chained engine's sums and products on a CPU.
#pragma once

#include "kernels/gfp/words.hpp"

PB_INLINE pb_aliased_word* pb_words_in(pb_register frame, pb_u32 number) {
  return reinterpret_cast<pb_aliased_word*>(frame) + size_t{number} * PB_WORDS;
}

PB_INLINE void pb_add_terms(pb_running_sum& sum, pb_register frame, pb_step step, pb_u32 first) {
  PB_KEEP_ROLLED
  for (pb_u32 index = first; index < step->operand_count; ++index) {
    pb_add_multiple_of_words(sum, pb_words_in(frame, pb_operand_word(step, index) & 0xffff),
                             pb_term_coefficient(step, index));
  }
}

// Most sums are a + b, a - b, 2a or -a. Each is within 2p of its range, and needs no quotient.
PB_INLINE bool pb_run_short_sum(pb_register frame, pb_step step) {
  const bool has_two = step->operand_count == 2;
  if (!has_two && step->operand_count != 1) return false;
  const int first = pb_term_coefficient(step, 0);
  const int last = pb_term_coefficient(step, has_two ? 1 : 0);
  pb_words a = pb_words_in(frame, pb_operand_word(step, 0) & 0xffff);
  pb_words b = pb_words_in(frame, pb_operand_word(step, has_two ? 1 : 0) & 0xffff);
  pb_aliased_word* const target = pb_words_in(frame, step->target);
  if (has_two ? first == 1 && last == 1 : first == 2) {
    pb_put_words(target, pb_sum_of_words<false>(a, b));
  } else if (has_two ? first * last == -1 : first == -1) {
    pb_put_words(target, pb_sum_of_words<true>(!has_two    ? pb_zero_words
                                               : first > 0 ? a
                                                           : b,
                                               first > 0 ? b : a));
  } else {
    return false;
  }
  return true;
}

PB_NOINLINE void pb_run_long_sum(pb_register frame, pb_step step) {
  pb_running_sum sum = {};
  if (step->offset != 0) {  // it subtracts something
    PB_UNROLL
    for (int j = 0; j <= PB_WORDS; ++j) sum.at[j] = pb_word_bias[j];
  }
  pb_add_terms(sum, frame, step, 0);
  const bool is_copy = step->operand_count == 1 && pb_term_coefficient(step, 0) == 1;
  if (!is_copy) pb_correct_words(sum);
  pb_put_words(pb_words_in(frame, step->target), sum);
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  if (!pb_run_short_sum(machine.frame, step)) pb_run_long_sum(machine.frame, step);
}

// Each usual count has its own unrolled function, which has all the processor's registers.
template <pb_u32 least, pb_u32 most = least, bool is_square = false>
PB_NOINLINE void pb_run_products(pb_register frame, pb_step step) {
  const pb_u32 count = least == most ? most : step->count;
  pb_words factors[2 * most];
#pragma GCC unroll 12
  for (pb_u32 i = 0; i < 2 * count; ++i) {
    factors[i] = pb_words_in(frame, pb_operand_word(step, i));
    asm("" : "+r"(factors[i]));
  }
  pb_running_sum sum =
      is_square ? pb_reduced_square(factors[0]) : pb_reduced_products<least, most>(factors, count);
  if (step->offset != 0) pb_add_word_bias(sum);
  pb_add_terms(sum, frame, step, 2 * count);
  if (count > PB_FREE_PRODUCTS || step->operand_count > 2 * count) pb_correct_words(sum);
  pb_put_words(pb_words_in(frame, step->target), sum);
}

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  const pb_u32 count = step->count;
  const bool is_square = count == 1 && pb_operand_word(step, 0) == pb_operand_word(step, 1);
  const auto run = is_square    ? pb_run_products<1, 1, true>
                   : count == 1 ? pb_run_products<1>
                   : count == 2 ? pb_run_products<2>
                   : count == 3 ? pb_run_products<3>
                   : count == 4 ? pb_run_products<4>
                   : count == 6 ? pb_run_products<6>
                                : pb_run_products<1, 32>;
  run(machine.frame, step);
  return PB_FINISHED;
}
