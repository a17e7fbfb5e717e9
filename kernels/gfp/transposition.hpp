// Between an element in each lane, and each of them alone as a resident array holds it.
#pragma once

#include "kernels/gfp/limb.h"

using pb_word_pair = pb_u64 __attribute__((vector_size(16)));

enum { PB_WORDS_IN_USE = PB_IS_WIDE ? PB_LIMBS : (PB_LIMBS + 1) / 2 };

PB_INLINE size_t pb_pair_bytes(int word) { return word + 1 < PB_STORED_WORDS ? 16 : 8; }

// Two words of every second row, side by side.
PB_INLINE pb_vector pb_load_pairs(const pb_u8* const* rows, int word) {
  pb_word_pair pairs[PB_THREAD_LANES / 2] = {};
  PB_UNROLL
  for (int i = 0; i < PB_THREAD_LANES / 2; ++i)
    __builtin_memcpy(&pairs[i], rows[2 * i] + 8 * word, pb_pair_bytes(word));
  const auto low = __builtin_shufflevector(pairs[0], pairs[1], 0, 1, 2, 3);
#if PB_THREAD_LANES == 4
  return low;
#else
  const auto high = __builtin_shufflevector(pairs[2], pairs[3], 0, 1, 2, 3);
  return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#endif
}

PB_INLINE void pb_store_pairs(pb_u8* const* rows, int word, pb_vector all) {
  const pb_word_pair pairs[] = {
    __builtin_shufflevector(all, all, 0, 1),
    __builtin_shufflevector(all, all, 2, 3),
#if PB_THREAD_LANES == 8
    __builtin_shufflevector(all, all, 4, 5),
    __builtin_shufflevector(all, all, 6, 7),
#endif
  };
  PB_UNROLL
  for (int i = 0; i < PB_THREAD_LANES / 2; ++i)
    __builtin_memcpy(rows[2 * i] + 8 * word, &pairs[i], pb_pair_bytes(word));
}

// The even lanes of both in turn, or with k = 1 the odd ones.
template <int k>
PB_INLINE pb_vector pb_interleave(pb_vector a, pb_vector b) {
#if PB_THREAD_LANES == 4
  return __builtin_shufflevector(a, b, k, k + 4, k + 2, k + 6);
#else
  return __builtin_shufflevector(a, b, k, k + 8, k + 2, k + 10, k + 4, k + 12, k + 6, k + 14);
#endif
}

// A narrow limb comes in the low half of its lane, which is all that a product reads.
PB_INLINE void pb_gather_limbs(pb_word* limbs, const pb_u8* const* rows) {
  pb_vector words[PB_WORDS_IN_USE + 1];
  PB_UNROLL
  for (int word = 0; word < PB_WORDS_IN_USE; word += 2) {
    const pb_vector even = pb_load_pairs(rows, word);
    const pb_vector odd = pb_load_pairs(rows + 1, word);
    words[word] = pb_interleave<0>(even, odd);
    words[word + 1] = pb_interleave<1>(even, odd);
  }
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) limbs[i] = PB_IS_WIDE ? words[i] : words[i / 2] >> i % 2 * 32;
}

PB_INLINE void pb_scatter_limbs(pb_u8* const* rows, const pb_word* limbs) {
  const auto limb = [&](int i) { return i < PB_LIMBS ? limbs[i] : pb_no_column(); };
  const auto word_at = [&](int i) {
    return PB_IS_WIDE ? limb(i) : (limb(2 * i) & 0xffffffff) | limb(2 * i + 1) << 32;
  };
  PB_UNROLL
  for (int word = 0; word < PB_STORED_WORDS; word += 2) {
    const pb_vector first = word_at(word);
    const pb_vector second = word_at(word + 1);
    pb_store_pairs(rows, word, pb_interleave<0>(first, second));
    pb_store_pairs(rows + 1, word, pb_interleave<1>(first, second));
  }
}
