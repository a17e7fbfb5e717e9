// The word of the bitsliced engines: PB_VECTOR_BYTES wide, with one lane in each bit.
// Bit j of its 32-bit part p is lane 32p + j.
#ifndef PAIRBATCH_KERNELS_GF2M_SLICED_WORD_H
#define PAIRBATCH_KERNELS_GF2M_SLICED_WORD_H

#include "kernels/program/platform.h"

#define PB_LANES (8 * PB_VECTOR_BYTES)
#define PB_WORD_PARTS (PB_VECTOR_BYTES / 4)

#if PB_VECTOR_BYTES == 4
typedef pb_u32 pb_word;
#elif !defined(__OPENCL_VERSION__)
typedef pb_u32 pb_word __attribute__((vector_size(PB_VECTOR_BYTES)));
#elif PB_VECTOR_BYTES == 16
typedef uint4 pb_word;
#elif PB_VECTOR_BYTES == 32
typedef uint8 pb_word;
#else
typedef uint16 pb_word;
#endif

// The same bit, 0 or 1, in every lane.
PB_INLINE pb_word pb_broadcast(pb_u32 bit) {
#if defined(__OPENCL_VERSION__)
  return (pb_word)(0 - bit);
#else
  return pb_word{} - bit;
#endif
}

// Three-input gates, spelled out because compilers find too few of them. A truth table is the
// gate's value on the inputs 0xf0, 0xcc and 0xaa.
#if defined(__CUDACC__)
template <int Table>
PB_INLINE pb_word pb_gate(pb_word a, pb_word b, pb_word c) {
  asm("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(Table));
  return a;
}
#define PB_HAS_GATE
#elif PB_VECTOR_BYTES == 64 && !defined(__OPENCL_VERSION__)
#include "kernels/gf2m/x86_intrinsics.h"
template <int Table>
PB_INLINE pb_word pb_gate(pb_word a, pb_word b, pb_word c) {
  return pb_word(_mm512_ternarylogic_epi32(__m512i(a), __m512i(b), __m512i(c), Table));
}
#define PB_HAS_GATE
#endif

#if defined(PB_HAS_GATE)
PB_INLINE pb_word pb_xor3(pb_word a, pb_word b, pb_word c) {
  return pb_gate<0xf0 ^ 0xcc ^ 0xaa>(a, b, c);
}
PB_INLINE pb_word pb_xor_and(pb_word a, pb_word b, pb_word c) {
  return pb_gate<0xf0 ^ (0xcc & 0xaa)>(a, b, c);
}
#else
PB_INLINE pb_word pb_xor3(pb_word a, pb_word b, pb_word c) { return a ^ b ^ c; }
PB_INLINE pb_word pb_xor_and(pb_word a, pb_word b, pb_word c) { return a ^ (b & c); }
#endif

#endif
