// The carry-less unit of packed_field.hpp on x86: 2, 4 or 8 lanes, as the compiler's flags allow.
#pragma once

#include "kernels/runtime/platform.h"
#include "kernels/runtime/x86_intrinsics.h"

#if PB_VECTOR_BYTES == 64
#define PB_X86_VECTOR __m512i
#define PB_X86(name) _mm512_##name
#define PB_X86_CLMUL _mm512_clmulepi64_epi128
#elif PB_VECTOR_BYTES == 32
#define PB_X86_VECTOR __m256i
#define PB_X86(name) _mm256_##name
#define PB_X86_CLMUL _mm256_clmulepi64_epi128
#else
#define PB_X86_VECTOR __m128i
#define PB_X86(name) _mm_##name
#define PB_X86_CLMUL _mm_clmulepi64_si128
#endif

namespace pairbatch::gf2m {

// x86 multiplies and shuffles inside blocks of 128 bits, each of which holds two lanes. A result
// of 128 bits therefore comes in two vectors, one for the first lanes and one for the second.
template <int Bytes>
struct X86Unit {
  using Limb = pb_u64 __attribute__((vector_size(PB_VECTOR_BYTES)));
  static constexpr int lanes = Bytes / 8;
  static constexpr int schoolbook_limbs = 1;

  // A longer straight line falls out of the cache of decoded instructions.
  static constexpr int inlined_limbs = 6;

  static PB_METHOD void multiply_add(Limb a, Limb b, Limb& low, Limb& high) {
    const Vector first = PB_X86_CLMUL(Vector(a), Vector(b), 0x00);
    const Vector second = PB_X86_CLMUL(Vector(a), Vector(b), 0x11);
    low ^= Limb(PB_X86(unpacklo_epi64)(first, second));
    high ^= Limb(PB_X86(unpackhi_epi64)(first, second));
  }

  static PB_METHOD void interleave(Limb even, Limb odd, Limb& low, Limb& high) {
    const Vector low_nibbles = spread_nibbles(even, odd);
    const Vector high_nibbles = spread_nibbles(even >> 4, odd >> 4);
    const Vector first = PB_X86(unpacklo_epi8)(low_nibbles, high_nibbles);
    const Vector second = PB_X86(unpackhi_epi8)(low_nibbles, high_nibbles);
    low = Limb(PB_X86(unpacklo_epi64)(first, second));
    high = Limb(PB_X86(unpackhi_epi64)(first, second));
  }

  static PB_METHOD void split_bytes(Limb low, Limb high, Limb& even, Limb& odd) {
    const Limb even_then_odd = in_every_block(0x0e0c0a0806040200, 0x0f0d0b0907050301);
    const auto sorted_low = Vector(look_up(low, even_then_odd));
    const auto sorted_high = Vector(look_up(high, even_then_odd));
    even = Limb(PB_X86(unpacklo_epi32)(sorted_low, sorted_high));
    odd = Limb(PB_X86(unpackhi_epi32)(sorted_low, sorted_high));
  }

  // In each lane, the lane of the table that the lowest bits of its index name.
  static PB_METHOD Limb pick_lanes(Limb table, Limb indices) {
#if PB_VECTOR_BYTES == 64
    return Limb(_mm512_permutexvar_epi64(Vector(indices), Vector(table)));
#elif PB_VECTOR_BYTES == 32
    const Limb halves = Limb(_mm256_shuffle_epi32(Vector(indices + indices), 0xa0)) | pb_u64{1}
                                                                                          << 32;
    return Limb(_mm256_permutevar8x32_epi32(Vector(table), Vector(halves)));
#else
    return table[0] ^ ((table[0] ^ table[1]) & -(indices & 1));
#endif
  }

  static PB_METHOD pb_u64 lane_of(const Limb& limb, int lane) { return limb[lane]; }
  static PB_METHOD void set_lane(Limb& limb, int lane, pb_u64 value) { limb[lane] = value; }

 private:
  using Vector = PB_X86_VECTOR;

  static PB_METHOD Limb in_every_block(pb_u64 first, pb_u64 second) {
    return Limb(PB_X86(unpacklo_epi64)(Vector(Limb{} + first), Vector(Limb{} + second)));
  }

  static PB_METHOD Limb look_up(Limb table, Limb indices) {
    return Limb(PB_X86(shuffle_epi8)(Vector(table), Vector(indices)));
  }

  // In each byte, the low nibble of `even` goes to the even bits and that of `odd` to the odd.
  static PB_METHOD Vector spread_nibbles(Limb even, Limb odd) {
    constexpr pb_u64 nibbles = 0x0f0f0f0f0f0f0f0f;
    constexpr pb_u64 spread_0_to_7 = 0x1514111005040100;
    constexpr pb_u64 spread_8_to_15 = 0x5554515045444140;
    return Vector(look_up(in_every_block(spread_0_to_7, spread_8_to_15), even & nibbles) |
                  look_up(in_every_block(spread_0_to_7 << 1, spread_8_to_15 << 1), odd & nibbles));
  }
};

#if PB_VECTOR_BYTES == 64
// Every processor with a 512-bit carry-less product can also permute the bytes of two vectors
// (VBMI) and the bits of each byte (GFNI).
struct GfniUnit : X86Unit<64> {
  static PB_METHOD void interleave(Limb even, Limb odd, Limb& low, Limb& high) {
    exchange_nibbles(even, odd);
    const Limb first = permute_bits(even, zipped);
    const Limb second = permute_bits(odd, zipped);
    low = pick_bytes(first, second, 0x4303420241014000);
    high = pick_bytes(first, second, 0x4707460645054404);
  }

  static PB_METHOD void deinterleave(Limb low, Limb high, Limb& even, Limb& odd) {
    even = permute_bits(pick_bytes(low, high, 0x4644424006040200), unzipped);
    odd = permute_bits(pick_bytes(low, high, 0x4745434107050301), unzipped);
    exchange_nibbles(even, odd);
  }

 private:
  // Byte 7 - i is the bit that goes to place i. The first deals a byte's two nibbles alternately.
  static constexpr pb_u64 zipped = 0x0110022004400880;
  static constexpr pb_u64 unzipped = 0x0104104002082080;

  static PB_METHOD Limb permute_bits(Limb a, pb_u64 matrix) {
    return Limb(_mm512_gf2p8affine_epi64_epi8(__m512i(a), __m512i(Limb{} + matrix), 0));
  }

  // Within each lane. An index from 0x40 up is of the second vector.
  static PB_METHOD Limb pick_bytes(Limb first, Limb second, pb_u64 indices) {
    const Limb in_each_lane = Limb{0, 1, 2, 3, 4, 5, 6, 7} * 0x0808080808080808 + indices;
    return Limb(_mm512_permutex2var_epi8(__m512i(first), __m512i(in_each_lane), __m512i(second)));
  }

  // In each byte, the high nibble of the first with the low one of the second.
  static PB_METHOD void exchange_nibbles(Limb& first, Limb& second) {
    const Limb both_low = merge_nibbles(first, second << 4);
    second = merge_nibbles(first >> 4, second);
    first = both_low;
  }

  static PB_METHOD Limb merge_nibbles(Limb lows, Limb highs) {
    constexpr int first_chooses = 0xca;
    return Limb(_mm512_ternarylogic_epi64(__m512i(Limb{} + 0x0f0f0f0f0f0f0f0f), __m512i(lows),
                                          __m512i(highs), first_chooses));
  }
};

using ClmulUnit = GfniUnit;
#else
// The parameter keeps the instruction sets' instantiations apart at link time.
using ClmulUnit = X86Unit<PB_VECTOR_BYTES>;
#endif

}  // namespace pairbatch::gf2m
