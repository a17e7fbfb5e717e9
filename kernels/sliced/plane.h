// A plane is one bit of every lane, PB_VECTOR_BYTES wide. Bit j of its 32-bit part p is lane
// 32p + j.
//
// The bitsliced engines compute on words: one coefficient of every lane, in one or two planes.
// gf2m/sliced_word.h and gf3m/sliced_word.h each define pb_word and the same operations on it,
// and the other files of this folder follow one of the two.
#ifndef PAIRBATCH_KERNELS_SLICED_PLANE_H
#define PAIRBATCH_KERNELS_SLICED_PLANE_H

#include "kernels/runtime/platform.h"

#define PB_LANES (8 * PB_VECTOR_BYTES)
#define PB_PLANE_PARTS (PB_VECTOR_BYTES / 4)

#if PB_VECTOR_BYTES == 4
typedef pb_u32 pb_plane;
#elif !defined(__OPENCL_VERSION__)
typedef pb_u32 pb_plane __attribute__((vector_size(PB_VECTOR_BYTES)));
#elif PB_VECTOR_BYTES == 16
typedef uint4 pb_plane;
#elif PB_VECTOR_BYTES == 32
typedef uint8 pb_plane;
#else
typedef uint16 pb_plane;
#endif

// The same bit, 0 or 1, in every lane.
PB_INLINE pb_plane pb_broadcast(pb_u32 bit) {
#if defined(__OPENCL_VERSION__)
  return (pb_plane)(0 - bit);
#else
  return pb_plane{} - bit;
#endif
}

// Three-input gates, spelled out because compilers find too few of them.
#if defined(__CUDACC__)
template <int Table>
PB_INLINE pb_plane pb_gate(pb_plane a, pb_plane b, pb_plane c) {
  asm("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(Table));
  return a;
}
#define PB_HAS_GATE
#elif PB_VECTOR_BYTES == 64 && !defined(__OPENCL_VERSION__)
#include "kernels/runtime/x86_intrinsics.h"
template <int Table>
PB_INLINE pb_plane pb_gate(pb_plane a, pb_plane b, pb_plane c) {
  return pb_plane(_mm512_ternarylogic_epi32(__m512i(a), __m512i(b), __m512i(c), Table));
}
#define PB_HAS_GATE
#endif

// FORMULA is a macro of three bits. Its value on these three bytes is its truth table.
#if defined(PB_HAS_GATE)
#define PB_GATE(FORMULA, a, b, c) pb_gate<FORMULA(0xf0, 0xcc, 0xaa)>(a, b, c)
#else
#define PB_GATE(FORMULA, a, b, c) FORMULA(a, b, c)
#endif

#define PB_XOR3(a, b, c) ((a) ^ (b) ^ (c))
#define PB_XOR_AND(a, b, c) ((a) ^ ((b) & (c)))

#endif
