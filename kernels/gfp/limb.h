// One limb of every lane of a thread, in the layouts of montgomery_layout.hpp.
//
//   pb_word     a limb, as a register holds it
//   pb_column   a 64-bit sum of limbs and their products, in two's complement
//
// With PB_VECTOR_BYTES, both are vectors of 64-bit lanes. Without, a thread has one lane.
#ifndef PAIRBATCH_KERNELS_GFP_LIMB_H
#define PAIRBATCH_KERNELS_GFP_LIMB_H

#include "kernels/runtime/platform.h"

#define PB_LIMB_MASK (((pb_u64)1 << PB_LIMB_BITS) - 1)
#define PB_IS_WIDE (PB_LIMB_BITS == 52)

// An element of a resident array is PB_STORED_WORDS words of 64 bits: its limbs, then zeros.
#if PB_IS_WIDE
typedef pb_u64 pb_stored_limb;
#else
typedef int pb_stored_limb;
#endif

#if defined(PB_VECTOR_BYTES)

#include "kernels/gfp/x86_multipliers.hpp"

#define PB_THREAD_LANES (PB_VECTOR_BYTES / 8)
#define PB_LANE(column, lane) (column)[lane]
#define PB_SPLAT(limb) pb_splat(static_cast<pb_u64>(limb))
typedef pb_vector pb_word;
typedef pb_vector pb_column;
PB_INLINE pb_column pb_widen(pb_word limb) { return limb; }
PB_INLINE pb_word pb_narrow(pb_column column) { return column; }
PB_INLINE pb_word pb_word_of(int integer) { return PB_SPLAT(integer); }

#else

#define PB_THREAD_LANES 1
#define PB_LANE(column, lane) (column)
#define PB_SPLAT(limb) (limb)
#define PB_PIN(value) (void)0
#define PB_HIDE(pointer) (void)0
typedef int pb_word;
typedef pb_u64 pb_column;
PB_INLINE pb_column pb_widen(pb_word limb) { return (pb_column)(long)limb; }
PB_INLINE pb_word pb_narrow(pb_column column) { return (pb_word)column; }
PB_INLINE pb_word pb_word_of(int integer) { return integer; }
PB_INLINE pb_column pb_multiply_32(pb_word a, pb_word b) { return (pb_column)((long)a * b); }

#endif

PB_INLINE pb_column pb_no_column(void) { return pb_widen(pb_word_of(0)); }

#if PB_IS_WIDE

// Adds a product of limbs to the columns from this one up. Bits above a limb's are ignored.
PB_INLINE void pb_multiply_add(pb_column* columns, pb_word a, pb_word b) {
  columns[0] = pb_add_low_52(columns[0], a, b);
  columns[1] = pb_add_high_52(columns[1], a, b);
}

// The lowest limb of a column, or of a product, as a factor.
PB_INLINE pb_word pb_low_limb(pb_column column) { return column; }
PB_INLINE pb_word pb_low_product(pb_word a, pb_word b) {
  return pb_add_low_52(pb_no_column(), a, b);
}

// For a small coefficient of either sign.
PB_INLINE pb_column pb_scale(pb_word limb, pb_word coefficient) { return limb * coefficient; }

#else

PB_INLINE void pb_multiply_add(pb_column* columns, pb_word a, pb_word b) {
  columns[0] += pb_multiply_32(a, b);
  PB_PIN(columns[0]);
}

PB_INLINE pb_word pb_low_limb(pb_column column) {
  pb_word limb = pb_narrow(column & PB_LIMB_MASK);  // NOLINT(misc-const-correctness)
#if defined(__CUDA_ARCH__)
  // If nvcc learns that this is not negative, it splits each signed product by it into several.
  asm("" : "+r"(limb));
#endif
  return limb;
}
PB_INLINE pb_word pb_low_product(pb_word a, pb_word b) { return pb_low_limb(pb_multiply_32(a, b)); }
PB_INLINE pb_column pb_scale(pb_word limb, pb_word coefficient) {
  return pb_multiply_32(limb, coefficient);
}

#endif

#endif
