// GF(3), bitsliced. In each lane a word's (nonzero, sign) is
//   (0, *) = 0    (1, 0) = 1    (1, 1) = 2       so negation flips one plane.
//
// The sign of a zero is left arbitrary until pb_encode. Costs are in three-input gates, then in
// two-input ones.
#ifndef PAIRBATCH_KERNELS_GF3M_SLICED_WORD_H
#define PAIRBATCH_KERNELS_GF3M_SLICED_WORD_H

#include "kernels/sliced/plane.h"

#define PB_DIGIT_BITS 2

// The alignment lets a GPU thread load both planes at once.
typedef struct __attribute__((aligned(PB_VECTOR_BYTES == 4 ? 8 : PB_VECTOR_BYTES))) {
  pb_plane nonzero;
  pb_plane sign;
} pb_word;

PB_INLINE pb_word pb_planes(pb_plane nonzero, pb_plane sign) {
  const pb_word word = {nonzero, sign};
  return word;
}

PB_INLINE pb_word pb_zero(void) { return pb_planes(pb_broadcast(0), pb_broadcast(0)); }
PB_INLINE pb_word pb_one_where(pb_plane mask) { return pb_planes(mask, pb_broadcast(0)); }
PB_INLINE pb_plane pb_nonzero(pb_word a) { return a.nonzero; }

// From and to the bits of an encoded digit. The digit 3 is taken for 2.
PB_INLINE pb_word pb_decode(pb_plane low, pb_plane high) { return pb_planes(low | high, high); }
PB_INLINE pb_plane pb_encode(pb_word a, int bit) {
  return a.nonzero & (bit == 0 ? ~a.sign : a.sign);
}

PB_INLINE pb_word pb_choose(pb_plane mask, pb_word if_set, pb_word if_clear) {
  return pb_planes((if_set.nonzero & mask) | (if_clear.nonzero & ~mask),
                   (if_set.sign & mask) | (if_clear.sign & ~mask));
}

// The bit, 0 or 1, is the same for every lane.
PB_INLINE pb_word pb_negate_if(pb_word a, pb_u32 bit) {
  return pb_planes(a.nonzero, a.sign ^ pb_broadcast(bit));
}

#define PB_XOR_AND_NOT(a, b, c) ((a) ^ ((b) & ~(c)))
#define PB_DIFFER_OR_AND(a, b, c) (((a) ^ (b)) | ((b) & (c)))
#define PB_DIFFER_OR_AND_NOT(a, b, c) (((a) ^ (b)) | ((b) & ~(c)))

// Where b is not 0, `turns` says whether the sum's sign is the opposite of a's. Cost: 3, or 6.
PB_INLINE pb_word pb_add(pb_word a, pb_word b) {
  const pb_plane turns = PB_GATE(PB_XOR3, a.sign, b.sign, a.nonzero);
  return pb_planes(PB_GATE(PB_DIFFER_OR_AND, a.nonzero, b.nonzero, turns),
                   PB_GATE(PB_XOR_AND, a.sign, b.nonzero, turns));
}

PB_INLINE pb_word pb_subtract(pb_word a, pb_word b) {
  const pb_plane stays = PB_GATE(PB_XOR3, a.sign, b.sign, a.nonzero);
  return pb_planes(PB_GATE(PB_DIFFER_OR_AND_NOT, a.nonzero, b.nonzero, stays),
                   PB_GATE(PB_XOR_AND_NOT, a.sign, b.nonzero, stays));
}

PB_INLINE pb_word pb_times(pb_word a, pb_word b) {
  return pb_planes(a.nonzero & b.nonzero, a.sign ^ b.sign);
}

// a + b - c, and a - b - c.
PB_INLINE pb_word pb_add_subtract(pb_word a, pb_word b, pb_word c) {
  return pb_subtract(pb_add(a, b), c);
}

PB_INLINE pb_word pb_subtract_both(pb_word a, pb_word b, pb_word c) {
  return pb_subtract(pb_subtract(a, b), c);
}

// A sum of products, taken a term at a time. Until its end, the sum is held times the sign of its
// last term, so that a new term always adds 0 or 1: a counter modulo 3, which is cheaper than an
// adder. Going from one term's sign to the next needs the turn between neighbouring signs of
// each operand, and all columns of a polynomial product share those.
//
// Cost of a term: 4, or 7, where pb_times and pb_add take 5, or 8.
#define PB_DIFFER_AND(a, b, c) (((a) ^ (b)) & (c))
#define PB_DIFFER_OR(a, b, c) (((a) ^ (b)) | (c))

PB_INLINE pb_word pb_begin_dot(pb_word a, pb_word b) { return pb_one_where(a.nonzero & b.nonzero); }

PB_INLINE pb_plane pb_turn(pb_word last, pb_word next) { return last.sign ^ next.sign; }

PB_INLINE pb_word pb_extend_dot(pb_word dot, pb_word a, pb_word b, pb_plane a_turn,
                                pb_plane b_turn) {
  const pb_plane sign = PB_GATE(PB_XOR3, a_turn, b_turn, dot.sign);
  const pb_plane counts = a.nonzero & b.nonzero;
  const pb_plane is_two = PB_GATE(PB_DIFFER_AND, sign, counts, dot.nonzero);
  return pb_planes(PB_GATE(PB_DIFFER_OR, dot.nonzero, counts, is_two), is_two);
}

PB_INLINE pb_word pb_end_dot(pb_word dot, pb_word last_a, pb_word last_b) {
  return pb_planes(dot.nonzero, PB_GATE(PB_XOR3, last_a.sign, last_b.sign, dot.sign));
}

#endif
