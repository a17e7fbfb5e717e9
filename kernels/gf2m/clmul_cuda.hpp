// The carry-less unit of packed_field.hpp on NVIDIA GPUs: one lane for each thread.
// Each of its two instructions has a portable emulation, through which the tests run the kernels.
#pragma once

#include "kernels/runtime/platform.h"

namespace pairbatch::gf2m {

struct ClmadUnit {
  using Limb = pb_u64;
  static constexpr int lanes = 1;

  // clmad adds for free. On data-centre cards it costs as much as one 64-bit xor, in a pipe of
  // its own, so Karatsuba pays late. Consumer cards are reported to be 16 times slower at it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
  static constexpr int schoolbook_limbs = 5;
#else
  static constexpr int schoolbook_limbs = 1;
#endif

  // A call would pass its operands through memory.
  static constexpr int inlined_limbs = 64;

#if defined(__CUDACC__)
  static PB_METHOD void multiply_add(Limb a, Limb b, Limb& low, Limb& high) {
    asm("clmad.lo.u64 %0, %1, %2, %0;" : "+l"(low) : "l"(a), "l"(b));
    asm("clmad.hi.u64 %0, %1, %2, %0;" : "+l"(high) : "l"(a), "l"(b));
  }

  static PB_METHOD pb_u32 pick_bytes(Limb from, pb_u32 selectors) {
    return __byte_perm(pb_u32(from), pb_u32(from >> 32), selectors);
  }
#else
  static __attribute__((noinline)) void multiply_add(Limb a, Limb b, Limb& low, Limb& high) {
    for (; b != 0; b &= b - 1) {
      const int exponent = __builtin_ctzll(b);
      low ^= a << exponent;
      high ^= a >> 1 >> (63 - exponent);
    }
  }

  static PB_METHOD pb_u32 pick_bytes(Limb from, pb_u32 selectors) {
    pb_u32 picked = 0;
    for (int i = 0; i < 4; ++i) {
      picked |= pb_u32{pb_u8(from >> 8 * (selectors >> 4 * i & 7))} << 8 * i;
    }
    return picked;
  }
#endif

  // A carry-less square spreads its operand over the even bits, so no bit shifts out of a limb.
  static PB_METHOD void interleave(Limb even, Limb odd, Limb& low, Limb& high) {
    low = 0;
    high = 0;
    multiply_add(odd, odd, low, high);
    low = doubled_halves(low);
    high = doubled_halves(high);
    multiply_add(even, even, low, high);
  }

  static PB_METHOD void split_bytes(Limb low, Limb high, Limb& even, Limb& odd) {
    even = join(pick_bytes(low, 0x6420), pick_bytes(high, 0x6420));
    odd = join(pick_bytes(low, 0x7531), pick_bytes(high, 0x7531));
  }

  static PB_METHOD pb_u64 lane_of(Limb limb, int /*lane*/) { return limb; }
  static PB_METHOD void set_lane(Limb& limb, int /*lane*/, pb_u64 value) { limb = value; }

 private:
  static PB_METHOD Limb join(pb_u32 low, pb_u32 high) { return Limb{high} << 32 | low; }

  // Shifts each 32-bit half alone, which the multiplier's pipe can do while logic is busy.
  static PB_METHOD Limb doubled_halves(Limb a) { return join(2 * pb_u32(a), 2 * pb_u32(a >> 32)); }
};

using ClmulUnit = ClmadUnit;

}  // namespace pairbatch::gf2m
