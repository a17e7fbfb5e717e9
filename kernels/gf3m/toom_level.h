// Toom's three-way rule over GF(3), for the bitsliced engine: five products where Karatsuba's
// three-way rule takes six. An operand is a0 + a1 y + a2 y^2 with y = x^n. GF(3) has only the
// points y = 0, 1, -1 and infinity, so the fifth is y = x, after Bodrato (2007).
#ifndef PAIRBATCH_KERNELS_GF3M_TOOM_LEVEL_H
#define PAIRBATCH_KERNELS_GF3M_TOOM_LEVEL_H

#include "kernels/sliced/bitsliced_levels.h"

// The values at 1 and -1, which have n words, and at x, which has n + 2.
PB_INLINE void pb_toom_evaluate(pb_output at_one, pb_output at_minus_one, pb_output at_x,
                                pb_input a, int n) {
  pb_word next = pb_zero();
  pb_word after_next = pb_zero();
  for (int i = 0; i < n; ++i) {
    const pb_word even = pb_add(a[i], a[2 * n + i]);
    at_one[i] = pb_add(even, a[n + i]);
    at_minus_one[i] = pb_subtract(even, a[n + i]);
    at_x[i] = pb_add(next, a[i]);
    next = pb_add(after_next, a[n + i]);
    after_next = a[2 * n + i];
  }
  at_x[n] = next;
  at_x[n + 1] = after_next;
}

// The product is c0 + c1 y + ... + c4 y^4, with c0 and c4 in place in c. As 1/2 = -1,
//   c2 = -(at_one + at_minus_one) - c0 - c4,     odd = c1 + c3 = at_minus_one - at_one,
//   c3 (x - x^3) = c0 + odd x + c2 x^2 + c4 x^4 - at_x,
// and the last division is a running sum. c1 and c3 replace the first two values on the way.
PB_INLINE void pb_toom_interpolate(pb_output c, pb_output at_one, pb_output at_minus_one,
                                   pb_input at_x, int n) {
  pb_word c3_two_back = pb_zero();
  pb_word c3_one_back = pb_zero();
  for (int i = 0; i < 2 * n; ++i) {
    const pb_word ends = pb_add(c[i], c[4 * n + i]);
    c[2 * n + i] = pb_negate_if(pb_add(pb_add(at_one[i], at_minus_one[i]), ends), 1);
    const pb_word odd = pb_subtract(at_minus_one[i], at_one[i]);
    pb_word c3 = pb_subtract(odd, at_x[i + 1]);
    if (i + 1 < 2 * n) c3 = pb_add(c3, c[i + 1]);
    if (i >= 1) c3 = pb_add(c3, c[2 * n + i - 1]);
    if (i >= 3) c3 = pb_add(c3, c[4 * n + i - 3]);
    c3 = pb_add(c3, c3_two_back);
    c3_two_back = c3_one_back;
    c3_one_back = c3;
    at_one[i] = pb_subtract(odd, c3);
    at_minus_one[i] = c3;
  }
  for (int i = 0; i < 2 * n; ++i) {
    c[n + i] = pb_add(c[n + i], at_one[i]);
    c[3 * n + i] = pb_add(c[3 * n + i], at_minus_one[i]);
  }
}

#endif
