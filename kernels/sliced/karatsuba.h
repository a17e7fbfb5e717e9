// Karatsuba's rule, for halves of n words and y = x^n:
//   (a0 + a1 y)(b0 + b1 y) = (1 - y)(a0 b0 - a1 b1 y) + (a0 + a1)(b0 + b1) y.
//
// A product of two n-word polynomials fills 2n words, the last of them zero.
#ifndef PAIRBATCH_KERNELS_SLICED_KARATSUBA_H
#define PAIRBATCH_KERNELS_SLICED_KARATSUBA_H

// Given a0 b0 and a1 b1 side by side in c, adds the cross terms at position i below n. The two
// inner quarters share the difference of their old values, which saves one addition in six.
// It is a macro because OpenCL C 1.2 has no pointer that fits every kind of memory.
#define PB_ADD_CROSS_TERMS(c, product_of_sums, n, i)                               \
  do {                                                                             \
    const pb_word inner = pb_subtract((c)[(n) + (i)], (c)[2 * (n) + (i)]);         \
    (c)[(n) + (i)] = pb_add_subtract((product_of_sums)[i], inner, (c)[i]);         \
    (c)[2 * (n) + (i)] =                                                           \
        pb_subtract_both((product_of_sums)[(n) + (i)], inner, (c)[3 * (n) + (i)]); \
  } while (0)

#endif
