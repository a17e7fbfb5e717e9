// Sums of products modulo p, in whole words of 64 bits. R and the bounds are those of chains.hpp:
// every element that is stored is below 2p.
//
// Rows of all the products take turns with the reduction's, so that the sum stays in registers
// (Longa, 2023). No branch or address depends on a value.
//
// The generated source defines PB_WORDS, PB_ROOM = R/p, PB_WORD_INVERSE = -1/p modulo 2^64, and as
// lists of words PB_WORD_MODULUS, PB_WORD_TWICE = 2p, PB_WORD_COMPLEMENT = R - p, and PB_WORD_BIAS
// = 1,024 p.
#pragma once

#include "kernels/gfp/word_rows.hpp"

PB_TABLE pb_u64 pb_word_modulus[PB_WORDS] = {PB_WORD_MODULUS};
PB_TABLE pb_u64 pb_twice_modulus[PB_WORDS] = {PB_WORD_TWICE};
PB_TABLE pb_u64 pb_zero_words[PB_WORDS] = {};
PB_TABLE pb_u64 pb_word_complement[PB_WORDS] = {PB_WORD_COMPLEMENT};
PB_TABLE pb_u64 pb_word_bias[PB_WORDS + 1] = {PB_WORD_BIAS};

// One word of Montgomery's reduction.
template <bool spills>
PB_INLINE void pb_shift_out_word(pb_running_sum& sum) {
  pb_add_word_row<0, spills>(sum, pb_word_modulus, sum.at[0] * PB_WORD_INVERSE);
  PB_UNROLL
  for (int j = 0; j <= PB_WORDS; ++j) sum.at[j] = sum.at[j + 1];
  sum.at[PB_WORDS + 1] = 0;
}

// Of `count` pairs, of which the `least` are unrolled. The first of a pair may be as large as R.
template <pb_u32 least, pb_u32 most = least>
PB_INLINE pb_running_sum pb_reduced_products(const pb_words* factors, pb_u32 count = most) {
  constexpr bool spills = 2 * most + 1 > PB_ROOM;
  pb_running_sum sum = {};
  PB_UNROLL
  for (int i = 0; i < PB_WORDS; ++i) {
    PB_UNROLL
    for (size_t pair = 0; pair < least; ++pair)
      pb_add_word_row<0, spills>(sum, factors[2 * pair + 1], factors[2 * pair][i]);
    PB_KEEP_ROLLED
    for (size_t pair = least; pair < count; ++pair)
      pb_add_word_row<0, spills>(sum, factors[2 * pair + 1], factors[2 * pair][i]);
    pb_shift_out_word<spills>(sum);
  }
  return sum;
}

// Row i is word i, times itself and twice all that is above it. Twice a fits, as a < R/2.
template <int i = 0>
PB_INLINE void pb_add_square_rows(pb_running_sum& sum, pb_words a, pb_aliased_word* twice) {
  constexpr bool spills = 5 > PB_ROOM;
  twice[i] = a[i];
  if constexpr (i + 1 < PB_WORDS) twice[i + 1] = a[i + 1] << 1;
  pb_add_word_row<i, spills>(sum, twice, a[i]);
  pb_shift_out_word<spills>(sum);
  if constexpr (i + 1 < PB_WORDS) pb_add_square_rows<i + 1>(sum, a, twice);
}

PB_INLINE pb_running_sum pb_reduced_square(pb_words a) {
  pb_u64 twice[PB_WORDS];
  PB_UNROLL
  for (int i = 2; i < PB_WORDS; ++i) {
    pb_u64 word = a[i];    // NOLINT(misc-const-correctness)
    asm("" : "+r"(word));  // or GCC loads vectors, which must wait for the stores of single words
    twice[i] = word << 1 | a[i - 1] >> 63;
  }
  pb_running_sum sum = {};
  pb_add_square_rows(sum, a, twice);
  return sum;
}

PB_INLINE void pb_put_words(pb_aliased_word* to, pb_running_sum sum) {
  PB_UNROLL
  for (int j = 0; j < PB_WORDS; ++j) {
    to[j] = sum.at[j];
    asm("" : : : "memory");  // or GCC builds vectors of them, which is slower
  }
}

// a + b or a - b, below 2p.
template <bool subtracts>
PB_INLINE pb_running_sum pb_sum_of_words(pb_words a, pb_words b) {
  pb_running_sum sum = {};
  PB_UNROLL
  for (int j = 0; j < PB_WORDS; ++j) sum.at[j] = a[j];
  pb_add_words<subtracts>(sum, b);
  if (!subtracts) pb_add_words<true>(sum, pb_twice_modulus);
  pb_u64 if_negative[PB_WORDS];
  PB_UNROLL
  for (int j = 0; j < PB_WORDS; ++j) {
    if_negative[j] = pb_twice_modulus[j] & sum.at[PB_WORDS];
    asm("" : : : "memory");
  }
  pb_add_words<false>(sum, if_negative);
  return sum;
}

PB_INLINE void pb_add_multiple_of_words(pb_running_sum& sum, pb_words a, int coefficient) {
  if (coefficient == 1) return pb_add_words<false>(sum, a);
  if (coefficient == -1) return pb_add_words<true>(sum, a);
  if (coefficient >= 0) return pb_add_word_row<0, false>(sum, a, static_cast<pb_u64>(coefficient));
  // Minus a is its complement, plus 1, less R.
  pb_u64 negative[PB_WORDS];
  PB_UNROLL
  for (int j = 0; j < PB_WORDS; ++j) {
    negative[j] = ~a[j];
    asm("" : : : "memory");
  }
  const auto size = static_cast<pb_u64>(-coefficient);
  pb_add_word_row<0, false>(sum, negative, size);
  const pb_u64 rest[PB_WORDS] = {size};
  pb_add_words<false>(sum, rest);
  sum.at[PB_WORDS] -= size;
}

// A sum's coefficients add up to at most 512, so with this it is not negative.
PB_INLINE void pb_add_word_bias(pb_running_sum& sum) {
  pb_add_words<false>(sum, pb_word_bias);
  sum.at[PB_WORDS] += pb_word_bias[PB_WORDS];
}

// From below 2,081 p to below (1 + 2^-16) p, with the quotient's estimate of chains.hpp.
PB_INLINE void pb_correct_words(pb_running_sum& sum) {
  constexpr int word = PB_TOP_SHIFT / 64;
  const auto top = static_cast<pb_u64>((__uint128_t{sum.at[word + 1]} << 64 | sum.at[word]) >>
                                       PB_TOP_SHIFT % 64);
  pb_add_word_row<0, false>(sum, pb_word_complement, top * PB_RECIPROCAL >> 49);
}
