// The three vector multiplications that the montgomery engine needs, and with PB_X86_EMULATED their
// portable emulations. All else is the compiler's own vector arithmetic.
#pragma once

#include "kernels/runtime/platform.h"

using pb_vector = pb_u64 __attribute__((vector_size(PB_VECTOR_BYTES)));

// A constant expression, so that no table is filled at start-up by code that the CPU may lack.
static constexpr pb_vector pb_splat(pb_u64 x) {
#if PB_VECTOR_BYTES == 32
  return pb_vector{x, x, x, x};
#else
  return pb_vector{x, x, x, x, x, x, x, x};
#endif
}

#if defined(PB_X86_EMULATED)

#define PB_PIN(value) (void)0
#define PB_HIDE(pointer) (void)0

PB_INLINE pb_vector pb_multiply_32(pb_vector a, pb_vector b) {
  for (int i = 0; i < PB_VECTOR_BYTES / 8; ++i) {
    a[i] = static_cast<pb_u64>(std::int64_t{static_cast<int>(a[i])} * static_cast<int>(b[i]));
  }
  return a;
}

PB_NOINLINE pb_vector pb_add_52(pb_vector sum, pb_vector a, pb_vector b, int shift) {
  constexpr pb_u64 mask = (pb_u64{1} << 52) - 1;
  for (int i = 0; i < PB_VECTOR_BYTES / 8; ++i) {
    sum[i] += static_cast<pb_u64>(__uint128_t{a[i] & mask} * (b[i] & mask) >> shift) & mask;
  }
  return sum;
}

PB_INLINE pb_vector pb_add_low_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_add_52(sum, a, b, 0);
}

PB_INLINE pb_vector pb_add_high_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_add_52(sum, a, b, 52);
}

#else

#include "kernels/runtime/x86_intrinsics.h"

// GCC would regroup the sums and spill them, and build each constant vector from an immediate.
#define PB_PIN(value) asm volatile("" : "+v"(value))
#define PB_HIDE(pointer) asm volatile("" : "+r"(pointer))

// Of the low halves, as signed integers.
PB_INLINE pb_vector pb_multiply_32(pb_vector a, pb_vector b) {
#if PB_VECTOR_BYTES == 32
  return pb_vector(_mm256_mul_epi32(__m256i(a), __m256i(b)));
#else
  return pb_vector(_mm512_mul_epi32(__m512i(a), __m512i(b)));
#endif
}

#if defined(__AVX512IFMA__) && PB_VECTOR_BYTES == 32
PB_INLINE pb_vector pb_add_low_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_vector(_mm256_madd52lo_epu64(__m256i(sum), __m256i(a), __m256i(b)));
}

PB_INLINE pb_vector pb_add_high_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_vector(_mm256_madd52hi_epu64(__m256i(sum), __m256i(a), __m256i(b)));
}
#elif defined(__AVX512IFMA__)
PB_INLINE pb_vector pb_add_low_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_vector(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}

PB_INLINE pb_vector pb_add_high_52(pb_vector sum, pb_vector a, pb_vector b) {
  return pb_vector(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}
#endif

#endif
