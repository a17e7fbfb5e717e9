// The two halves of one Karatsuba level of the bitsliced engine. engine_source.cpp prints one
// straight-line leaf and, above it, one short function for each level that calls these.
//
// A product of two n-word polynomials fills 2n words, the last of them zero.
#ifndef PAIRBATCH_KERNELS_GF2M_BITSLICED_LEVELS_H
#define PAIRBATCH_KERNELS_GF2M_BITSLICED_LEVELS_H

#include "kernels/gf2m/sliced_word.h"

typedef PB_GLOBAL pb_word* PB_RESTRICT pb_output;
typedef PB_GLOBAL const pb_word* PB_RESTRICT pb_input;

PB_INLINE void pb_add_halves(pb_output sum, pb_input a, int size) {
  for (int i = 0; i < size; ++i) sum[i] = a[i] ^ a[size + i];
}

// Given low * low and high * high side by side in c, adds the cross terms. The two inner
// quarters share the sum of their old values, which saves one addition in six.
PB_INLINE void pb_add_cross_terms(pb_output c, pb_input product_of_sums, int size) {
  for (int i = 0; i < size; ++i) {
    const pb_word inner = c[size + i] ^ c[2 * size + i];
    c[size + i] = pb_xor3(inner, c[i], product_of_sums[i]);
    c[2 * size + i] = pb_xor3(inner, c[3 * size + i], product_of_sums[size + i]);
  }
}

#endif
