// One coefficient of GF(p^m), for every lane of a thread.
//
//   pb_word   16 bits for each lane, as memory holds them. In a register it is a digit, below p.
//   pb_sum    the same lanes while they are worked on: a sum of small products, below 2^16
//
// With PB_VECTOR_BYTES, both are vectors. Without, a thread has one lane.
#ifndef PAIRBATCH_KERNELS_GFPM_DIGIT_H
#define PAIRBATCH_KERNELS_GFPM_DIGIT_H

#include "kernels/runtime/platform.h"

#if defined(PB_VECTOR_BYTES)

#if PB_VECTOR_BYTES > 16
#include "kernels/runtime/x86_intrinsics.h"
#endif

#define PB_THREADS 1
#define PB_THREAD_LANES (PB_VECTOR_BYTES / 2)
#define PB_LANE(sum, lane) (sum)[lane]
typedef pb_u16 pb_word __attribute__((vector_size(PB_VECTOR_BYTES)));
typedef pb_word pb_sum;
PB_INLINE pb_sum pb_splat(int integer) { return pb_sum{} + (pb_u16)integer; }

#else

#define PB_THREADS PB_WAVE_THREADS
#define PB_THREAD_LANES 1
#define PB_LANE(sum, lane) (sum)
typedef pb_u16 pb_word;
typedef pb_u32 pb_sum;
PB_INLINE pb_sum pb_splat(int integer) { return (pb_sum)integer; }

#endif

#if defined(PB_VECTOR_BYTES)
#define PB_UNROLL_BY_4 _Pragma("GCC unroll 4")
// GCC would keep what one turn loads for the next, and spill it.
#define PB_HIDE(pointer) asm volatile("" : "+r"(pointer))
#else
#define PB_HIDE(pointer) (void)0
#define PB_UNROLL_BY_4 PB_KEEP_ROLLED
#endif

PB_INLINE pb_sum pb_reduced(pb_sum sum) { return sum % PB_CHARACTERISTIC; }

// 1 in the lanes that are not 0, for a digit or the bits of several.
PB_INLINE pb_sum pb_is_set(pb_sum digit) { return (digit + 15) >> 4; }

// Two digits, a byte each, are multiplied by two others and summed in one step: pb_dot(pb_pair(a,
// b), pb_window(c, d)) adds ac + bd. Where no instruction does that, it is the middle byte of a
// product.
PB_INLINE pb_sum pb_pair(pb_sum first, pb_sum second) { return first | second << 8; }

#if defined(__CUDACC__) || PB_THREAD_LANES >= 16

PB_INLINE pb_sum pb_window(pb_sum first, pb_sum second) { return pb_pair(first, second); }

PB_INLINE pb_sum pb_dot(pb_sum pair, pb_sum window, pb_sum sum) {
#if defined(__CUDACC__)
  return __dp4a(pair, window, sum);
#elif PB_THREAD_LANES == 16
  return sum + pb_sum(_mm256_maddubs_epi16(__m256i(pair), __m256i(window)));
#else
  return sum + pb_sum(_mm512_maddubs_epi16(__m512i(pair), __m512i(window)));
#endif
}

#else

PB_INLINE pb_sum pb_window(pb_sum first, pb_sum second) { return second | first << 8; }

PB_INLINE pb_sum pb_dot(pb_sum pair, pb_sum window, pb_sum sum) {
  return sum + (pair * window >> 8 & 0xff);
}

#endif

#endif
