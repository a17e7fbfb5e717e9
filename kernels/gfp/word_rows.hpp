// Carry chains over 64-bit words: MULX with ADX's two carry flags on x86, MUL and UMULH on aarch64,
// and __int128 elsewhere. Compilers keep no carry in a flag across a product, hence the assembly.
#pragma once

#include "kernels/runtime/platform.h"

// Memory that other instructions see as 32-bit limbs, or as vectors.
using pb_aliased_word = pb_u64 __attribute__((may_alias));
using pb_words = const pb_aliased_word*;

// An element's words, the `top` one that a row's product reaches, and a `spare` for long sums.
struct pb_running_sum {
  pb_u64 at[PB_WORDS + 2];
};

#if PB_WORDS == 4
#define PB_IF_SIX(text)
#define PB_AFTER_3 "top"
#define PB_WORDS_OF(sum) \
  [w0] "+&r"((sum).at[0]), [w1] "+&r"((sum).at[1]), [w2] "+&r"((sum).at[2]), [w3] "+&r"((sum).at[3])
#elif PB_WORDS == 6
#define PB_IF_SIX(text) text
#define PB_AFTER_3 "w4"
#define PB_WORDS_OF(sum)                                                     \
  [w0] "+&r"((sum).at[0]), [w1] "+&r"((sum).at[1]), [w2] "+&r"((sum).at[2]), \
      [w3] "+&r"((sum).at[3]), [w4] "+&r"((sum).at[4]), [w5] "+&r"((sum).at[5])
#endif

// Each step takes its word of `a`, the word of the sum there, and the next.
// NOLINTBEGIN(misc-const-correctness): the assembly writes to them.
// clang-format off
#define PB_FROM(j, text) ".if %c[first] <= " #j "\n" text ".endif\n"
#define PB_ALONG_A_ROW(step) \
  PB_FROM(0, step(0, "w0", "w1")) \
  PB_FROM(1, step(1, "w1", "w2")) \
  PB_FROM(2, step(2, "w2", "w3")) \
  PB_FROM(3, step(3, "w3", PB_AFTER_3)) \
  PB_IF_SIX(PB_FROM(4, step(4, "w4", "w5")) PB_FROM(5, step(5, "w5", "top")))

#define PB_X86_PRODUCT(j, here, next) \
  "mulx 8*" #j "(%[a]), %[low], %[high]\n adox %[low], %[" here "]\n adcx %[high], %[" next "]\n"
#define PB_X86_ADD(j, here, next) "adc 8*" #j "(%[a]), %[" here "]\n"
#define PB_X86_SUBTRACT(j, here, next) "sbb 8*" #j "(%[a]), %[" here "]\n"

#define PB_ARM_PART(instruction, j, word) \
  "ldr %[part], [%[a], #8*" #j "]\n" instruction " %[part], %[part], %[b]\n" \
  "adcs %[" word "], %[" word "], %[part]\n"
#define PB_ARM_LOW(j, here, next) PB_ARM_PART("mul", j, here)
#define PB_ARM_HIGH(j, here, next) PB_ARM_PART("umulh", j, next)

// Adds b times the words of a from `first` up. Unless it `spills`, the sum must end at the top word.
template <int first, bool spills>
PB_INLINE void pb_add_word_row(pb_running_sum& sum, pb_words a, pb_u64 b) {
  pb_u64& top = sum.at[PB_WORDS];
  pb_u64 spare = spills ? sum.at[PB_WORDS + 1] : 0;
#if defined(__ADX__) && defined(PB_WORDS_OF)
  pb_u64 low;
  pb_u64 high;
  asm("xor %k[low], %k[low]\n"
      PB_ALONG_A_ROW(PB_X86_PRODUCT)
      "mov $0, %k[low]\n adox %[low], %[top]\n"
      ".if %c[spills]\n adcx %[low], %[spare]\n adox %[low], %[spare]\n .endif"
      : PB_WORDS_OF(sum), [top] "+&r"(top), [spare] "+&r"(spare), [low] "=&r"(low), [high] "=&r"(high)
      : [a] "r"(a), "d"(b), [first] "i"(first), [spills] "i"(int{spills})
      : "cc", "memory");
#elif defined(__aarch64__) && defined(PB_WORDS_OF)
  pb_u64 part;
  asm("cmn xzr, xzr\n"
      PB_ALONG_A_ROW(PB_ARM_LOW)
      "adcs %[top], %[top], xzr\n adcs %[spare], %[spare], xzr\n"
      PB_ALONG_A_ROW(PB_ARM_HIGH)
      "adc %[spare], %[spare], xzr"
      : PB_WORDS_OF(sum), [top] "+&r"(top), [spare] "+&r"(spare), [part] "=&r"(part)
      : [a] "r"(a), [b] "r"(b), [first] "i"(first)
      : "cc", "memory");
#else
  __uint128_t carry = 0;
  PB_UNROLL
  for (int j = first; j < PB_WORDS; ++j, carry >>= 64) {
    carry += __uint128_t{a[j]} * b + sum.at[j];
    sum.at[j] = static_cast<pb_u64>(carry);
  }
  carry += top;
  top = static_cast<pb_u64>(carry);
  spare += static_cast<pb_u64>(carry >> 64);
#endif
  sum.at[PB_WORDS + 1] = spills ? spare : 0;
}

// In two's complement, up to the top word.
template <bool subtracts>
PB_INLINE void pb_add_words(pb_running_sum& sum, pb_words a) {
  pb_u64& top = sum.at[PB_WORDS];
#if defined(__x86_64__) && defined(PB_WORDS_OF)
  asm("clc\n"
      ".if %c[subtracts]\n" PB_ALONG_A_ROW(PB_X86_SUBTRACT) "sbb $0, %[top]\n"
      ".else\n" PB_ALONG_A_ROW(PB_X86_ADD) "adc $0, %[top]\n .endif"
      : PB_WORDS_OF(sum), [top] "+&r"(top)
      : [a] "r"(a), [first] "i"(0), [subtracts] "i"(int{subtracts})
      : "cc", "memory");
#else
  __int128_t carry = 0;
  PB_UNROLL
  for (int j = 0; j < PB_WORDS; ++j, carry >>= 64) {
    carry += subtracts ? __int128_t{sum.at[j]} - a[j] : __int128_t{sum.at[j]} + a[j];
    sum.at[j] = static_cast<pb_u64>(carry);
  }
  top += static_cast<pb_u64>(carry);
#endif
}
// clang-format on
// NOLINTEND(misc-const-correctness)
