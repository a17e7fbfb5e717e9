// The leaf of the bitsliced engine's ternary multiplier.
#ifndef PAIRBATCH_KERNELS_GF3M_SCHOOLBOOK_LEAF_H
#define PAIRBATCH_KERNELS_GF3M_SCHOOLBOOK_LEAF_H

#include "kernels/sliced/bitsliced_levels.h"

// The schoolbook product of PB_LEAF words, a column at a time. It keeps b in registers, and takes
// a from memory, which costs no instruction. Left to schedule a whole leaf, a compiler
// spills so much that a pairing takes 1.7 times as long.
PB_INLINE void pb_schoolbook(pb_output c, pb_input a, pb_input b, pb_output temporary) {
  PB_GLOBAL pb_plane* const a_turns = (PB_GLOBAL pb_plane*)temporary;
  pb_plane b_nonzero[PB_LEAF];
  pb_plane b_turns[PB_LEAF];
  PB_UNROLL
  for (int i = 0; i < PB_LEAF; ++i) {
    b_nonzero[i] = pb_nonzero(b[i]);
    if (i == 0) continue;
    a_turns[i] = pb_turn(a[i - 1], a[i]);
    b_turns[i] = pb_turn(b[i - 1], b[i]);
  }
  PB_UNROLL
  for (int exponent = 0; exponent < 2 * PB_LEAF - 1; ++exponent) {
    PB_FORGET_LOADS;
    const int first = exponent < PB_LEAF ? 0 : exponent + 1 - PB_LEAF;
    const int last = exponent - first;
    pb_word dot = pb_begin_dot(a[first], pb_one_where(b_nonzero[last]));
    PB_UNROLL
    for (int i = first + 1; i <= last; ++i) {
      dot = pb_extend_dot(dot, a[i], pb_one_where(b_nonzero[exponent - i]), a_turns[i],
                          b_turns[exponent - i + 1]);
    }
    c[exponent] = pb_end_dot(dot, a[last], b[first]);
  }
  c[2 * PB_LEAF - 1] = pb_zero();
}

#endif
