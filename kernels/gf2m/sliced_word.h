// GF(2), bitsliced: a word is one plane. gf3m/sliced_word.h says what each operation is for.
#ifndef PAIRBATCH_KERNELS_GF2M_SLICED_WORD_H
#define PAIRBATCH_KERNELS_GF2M_SLICED_WORD_H

#include "kernels/sliced/plane.h"

#define PB_DIGIT_BITS 1

typedef pb_plane pb_word;

PB_INLINE pb_word pb_zero(void) { return pb_broadcast(0); }
PB_INLINE pb_word pb_one_where(pb_plane mask) { return mask; }
PB_INLINE pb_plane pb_nonzero(pb_word a) { return a; }
PB_INLINE pb_word pb_decode(pb_plane low, pb_plane high) { return (void)high, low; }
PB_INLINE pb_plane pb_encode(pb_word a, int bit) { return (void)bit, a; }

PB_INLINE pb_word pb_choose(pb_plane mask, pb_word if_set, pb_word if_clear) {
  return (if_set & mask) | (if_clear & ~mask);
}

PB_INLINE pb_word pb_negate_if(pb_word a, pb_u32 bit) { return (void)bit, a; }
PB_INLINE pb_word pb_add(pb_word a, pb_word b) { return a ^ b; }
PB_INLINE pb_word pb_subtract(pb_word a, pb_word b) { return a ^ b; }
PB_INLINE pb_word pb_times(pb_word a, pb_word b) { return a & b; }

PB_INLINE pb_word pb_add_subtract(pb_word a, pb_word b, pb_word c) {
  return PB_GATE(PB_XOR3, a, b, c);
}

PB_INLINE pb_word pb_subtract_both(pb_word a, pb_word b, pb_word c) {
  return PB_GATE(PB_XOR3, a, b, c);
}

PB_INLINE pb_word pb_begin_dot(pb_word a, pb_word b) { return a & b; }

PB_INLINE pb_plane pb_turn(pb_word last, pb_word next) { return (void)last, (void)next, pb_zero(); }

PB_INLINE pb_word pb_extend_dot(pb_word dot, pb_word a, pb_word b, pb_plane a_turn,
                                pb_plane b_turn) {
  return (void)a_turn, (void)b_turn, PB_GATE(PB_XOR_AND, dot, a, b);
}

PB_INLINE pb_word pb_end_dot(pb_word dot, pb_word last_a, pb_word last_b) {
  return (void)last_a, (void)last_b, dot;
}

#endif
