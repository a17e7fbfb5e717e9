// Long division of a bitsliced polynomial in scratch by a sparse one, shared among the threads of
// a group. The modulus is x^PB_DEGREE, PB_TAP_COUNT middle terms with the exponents PB_TAPS, and a
// constant. Bit k of PB_NEGATIVE_TERMS is set if term k after the leading one is negative.
#ifndef PAIRBATCH_KERNELS_SLICED_DIVISION_H
#define PAIRBATCH_KERNELS_SLICED_DIVISION_H

#include "kernels/runtime/machine.h"

// The two divisions that arise: of a product by the modulus, and in characteristic 2 of an element
// by the square root of x. Adding this number to an exponent of the modulus and then shifting by
// it gives the divisor's exponent.
typedef enum { PB_BY_MODULUS = 0, PB_BY_ROOT_OF_X = 1 } pb_divisor;

PB_INLINE int pb_degree(pb_divisor divisor) { return (PB_DEGREE + (int)divisor) >> divisor; }

PB_INLINE int pb_tap(pb_divisor divisor, int index) {
  const int taps[PB_TAP_COUNT] = {PB_TAPS};
  return (taps[index] + (int)divisor) >> divisor;
}

// a, less the coefficient of the divisor's term times b.
PB_INLINE pb_word pb_less_term(pb_word a, int term, pb_word b) {
  const pb_u32 negative_terms = PB_NEGATIVE_TERMS;
  return (negative_terms >> term & 1) != 0 ? pb_add(a, b) : pb_subtract(a, b);
}

PB_INLINE int pb_dividend_words(pb_divisor divisor) { return 2 * pb_degree(divisor) - 1; }

// A word of the quotient depends only on words this far above it, or further.
PB_INLINE int pb_gap(pb_divisor divisor) { return pb_degree(divisor) - pb_tap(divisor, 0); }

PB_INLINE int pb_quotient_rounds(pb_divisor divisor) {
  return (pb_degree(divisor) - 2) / pb_gap(divisor);
}

// The rounds replace the dividend's words from the divisor's degree up by the quotient, a gap's
// worth at a time from the top. The highest gap is right already.
PB_INLINE void pb_find_quotient(pb_scratch a, pb_divisor divisor, int round) {
  const int length = pb_dividend_words(divisor);
  const int top = length - 1 - (pb_quotient_rounds(divisor) > 1 ? round + 1 : 1) * pb_gap(divisor);
  PB_FOR_EACH (offset, pb_gap(divisor)) {
    const int i = top - offset;
    if (i < pb_degree(divisor)) continue;
    pb_word sum = pb_less_term(a[i], 0, a[i + pb_gap(divisor)]);
    PB_UNROLL
    for (int k = 1; k < PB_TAP_COUNT; ++k) {
      const int above = i + pb_degree(divisor) - pb_tap(divisor, k);
      if (above < length) sum = pb_less_term(sum, k, a[above]);
    }
    a[i] = sum;
  }
}

// With the quotient found: word i of the dividend, less the quotient times the divisor's taps.
PB_INLINE pb_word pb_less_taps(pb_scratch_view a, pb_divisor divisor, int i) {
  pb_word sum = a[i];
  PB_UNROLL
  for (int k = 0; k < PB_TAP_COUNT; ++k) {
    if (i < pb_tap(divisor, k)) continue;
    sum = pb_less_term(sum, k, a[pb_degree(divisor) + i - pb_tap(divisor, k)]);
  }
  return sum;
}

// Word i of the remainder by the modulus. The quotient is followed by a zero word, which serves
// for i = m - 1.
PB_INLINE pb_word pb_remainder(pb_scratch_view a, int i) {
  return pb_less_term(pb_less_taps(a, PB_BY_MODULUS, i), PB_TAP_COUNT, a[PB_DEGREE + i]);
}

#endif
