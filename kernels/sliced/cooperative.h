// The cooperative engine: a warp of 32 threads shares 32 bitsliced lanes in local memory.
// It follows the generated pb_leaf, which multiplies two polynomials of PB_LEAF words.
//
// Three Karatsuba levels cut a product into 27 leaves, one for each of 27 threads. Its phases:
//   1. each thread takes one position in the 8 chunks of an operand, and stores its 27 sums;
//   2. each thread multiplies one leaf in its own registers;
//   3. each thread interpolates one position from the 27 products.
// Where a leaf would not fit in registers, PB_OUTER_LEVELS more levels run one after another.
#ifndef PAIRBATCH_KERNELS_SLICED_COOPERATIVE_H
#define PAIRBATCH_KERNELS_SLICED_COOPERATIVE_H

#include "kernels/runtime/big_endian.h"
#include "kernels/sliced/instructions.h"
#include "kernels/sliced/karatsuba.h"

// A row holds a leaf's two operands, then its product. An odd length spreads a column of the
// rows over all memory banks.
#define PB_ROW_WORDS (2 * PB_LEAF + 1)
#define PB_BLOCK_WORDS (8 * PB_LEAF)
#define PB_BLOCKS (1 << PB_OUTER_LEVELS)

// A leaf's number has one base-3 digit for each level, the innermost lowest.
enum { PB_LOW_HALF, PB_SUM_OF_HALVES, PB_HIGH_HALF };

// One product of the outer levels: the set of blocks that add up to each operand, and the sets of
// block offsets at which the product is added and subtracted.
typedef struct {
  pb_u32 blocks;
  pb_u32 added_at;
  pb_u32 subtracted_at;
} pb_outer_product;

// At each level the three products are multiplied by 1 - y, y and y^2 - y.
PB_INLINE pb_u32 pb_next_offsets(pb_u32 digit, int stride, pb_u32 same_sign, pb_u32 other_sign) {
  if (digit == PB_SUM_OF_HALVES) return same_sign << stride;
  return other_sign << stride | same_sign << (digit == PB_HIGH_HALF ? 2 * stride : 0);
}

PB_INLINE pb_outer_product pb_outer_product_number(pb_u32 number) {
  pb_outer_product product = {1, 1, 0};
  PB_UNROLL
  for (int stride = 1; stride < PB_BLOCKS; stride *= 2, number /= 3) {
    const pb_u32 digit = number % 3;
    const pb_outer_product inner = product;
    product.blocks = (digit == PB_HIGH_HALF ? 0 : inner.blocks) |
                     (digit == PB_LOW_HALF ? 0 : inner.blocks << stride);
    product.added_at = pb_next_offsets(digit, stride, inner.added_at, inner.subtracted_at);
    product.subtracted_at = pb_next_offsets(digit, stride, inner.subtracted_at, inner.added_at);
  }
  return product;
}

PB_INLINE void pb_evaluate(pb_scratch rows, pb_register a, pb_register b, pb_u32 blocks) {
  PB_FOR_EACH (column, 2 * PB_LEAF) {
    const pb_register operand = column < PB_LEAF ? a + column : b + (column - PB_LEAF);
    pb_word value[27];
    PB_UNROLL
    for (int chunk = 0; chunk < 8; ++chunk) {
      pb_word sum = (blocks & 1) != 0 ? operand[chunk * PB_LEAF] : pb_zero();
      PB_UNROLL
      for (int block = 1; block < PB_BLOCKS; ++block) {
        if ((blocks >> block & 1) == 0) continue;
        sum = pb_add(sum, operand[block * PB_BLOCK_WORDS + chunk * PB_LEAF]);
      }
      value[PB_HIGH_HALF * (chunk % 2 + 3 * (chunk / 2 % 2) + 9 * (chunk / 4))] = sum;
    }
    // A leaf with a middle digit is the sum of its two neighbours along that digit. Taking the
    // highest such digit last, each leaf's neighbours are there before it.
    PB_UNROLL
    for (int stride = 1; stride < 27; stride *= 3) {
      PB_UNROLL
      for (int leaf = 0; leaf < 27; ++leaf) {
        const int highest = leaf / 9 == 1 ? 9 : leaf / 3 % 3 == 1 ? 3 : leaf % 3 == 1 ? 1 : 0;
        if (highest == stride) value[leaf] = pb_add(value[leaf - stride], value[leaf + stride]);
      }
    }
    PB_UNROLL
    for (int leaf = 0; leaf < 27; ++leaf) rows[leaf * PB_ROW_WORDS + column] = value[leaf];
  }
}

// Each of these three joins the products of its share of the leaves into 4, 8 or 16 chunks, at
// one position. A leaf's product is two chunks.
PB_INLINE void pb_join_3_leaves(pb_word* c, pb_scratch_view rows) {
  pb_word middle[2];
  PB_UNROLL
  for (int side = 0; side < 2; ++side) {
    c[side] = rows[PB_LOW_HALF * PB_ROW_WORDS + side * PB_LEAF];
    middle[side] = rows[PB_SUM_OF_HALVES * PB_ROW_WORDS + side * PB_LEAF];
    c[2 + side] = rows[PB_HIGH_HALF * PB_ROW_WORDS + side * PB_LEAF];
  }
  PB_ADD_CROSS_TERMS(c, middle, 1, 0);
}

PB_INLINE void pb_join_9_leaves(pb_word* c, pb_scratch_view rows) {
  pb_word middle[4];
  pb_join_3_leaves(c, rows + PB_LOW_HALF * 3 * PB_ROW_WORDS);
  pb_join_3_leaves(middle, rows + PB_SUM_OF_HALVES * 3 * PB_ROW_WORDS);
  pb_join_3_leaves(c + 4, rows + PB_HIGH_HALF * 3 * PB_ROW_WORDS);
  PB_UNROLL
  for (int i = 0; i < 2; ++i) PB_ADD_CROSS_TERMS(c, middle, 2, i);
}

PB_INLINE void pb_join_27_leaves(pb_word* c, pb_scratch_view rows) {
  pb_word middle[8];
  pb_join_9_leaves(c, rows + PB_LOW_HALF * 9 * PB_ROW_WORDS);
  pb_join_9_leaves(middle, rows + PB_SUM_OF_HALVES * 9 * PB_ROW_WORDS);
  pb_join_9_leaves(c + 8, rows + PB_HIGH_HALF * 9 * PB_ROW_WORDS);
  PB_UNROLL
  for (int i = 0; i < 4; ++i) PB_ADD_CROSS_TERMS(c, middle, 4, i);
}

// A thread alone touches the words of `sum` at its position in every chunk.
PB_INLINE void pb_interpolate(pb_scratch sum, pb_scratch rows, pb_outer_product outer,
                              pb_u32 negative) {
  PB_FOR_EACH (position, PB_LEAF) {
    pb_word chunks[16];
    pb_join_27_leaves(chunks, rows + position);
    PB_KEEP_ROLLED
    for (int block = 0; block < 2 * PB_BLOCKS - 1; ++block) {
      if (((outer.added_at | outer.subtracted_at) >> block & 1) == 0) continue;
      const pb_u32 subtracts = (outer.subtracted_at >> block & 1) ^ negative;
      const pb_scratch words = sum + block * PB_BLOCK_WORDS + position;
      PB_UNROLL
      for (int chunk = 0; chunk < 16; ++chunk) {
        words[chunk * PB_LEAF] =
            pb_add(words[chunk * PB_LEAF], pb_negate_if(chunks[chunk], subtracts));
      }
    }
  }
}

PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  const pb_u32 multiplying_phases = 3 * PB_OUTER_PRODUCTS * step->count;
  if (machine.phase >= multiplying_phases) {
    return pb_reduce_and_add(machine, step, (int)(machine.phase - multiplying_phases));
  }
  if (machine.phase == 0) {
    PB_FOR_EACH (i, 2 * PB_REGISTER_WORDS) {
      machine.scratch[i] = pb_zero();
    }
  }
  const pb_scratch rows = machine.scratch + 2 * PB_REGISTER_WORDS;
  const pb_u32 pair = machine.phase / 3 / PB_OUTER_PRODUCTS;
  const pb_outer_product outer = pb_outer_product_number(machine.phase / 3 % PB_OUTER_PRODUCTS);
  if (machine.phase % 3 == 0) {
    pb_evaluate(rows, pb_operand(machine, step, 2 * pair), pb_operand(machine, step, 2 * pair + 1),
                outer.blocks);
  } else if (machine.phase % 3 == 1) {
    if (PB_THREAD < 27) pb_leaf(rows + PB_THREAD * PB_ROW_WORDS);
  } else {
    pb_interpolate(machine.scratch, rows, outer, pb_opposes_first_product(step, pair));
  }
  return PB_UNFINISHED;
}

// Words as rows of 32 chunks of 32 bits. A cast would do, but Mesa's rusticl drops the index that
// follows one.
PB_INLINE PB_LOCAL pb_plane* pb_chunk_at(pb_scratch words, int row, int column) {
#if PB_DIGIT_BITS == 1
  return words + 32 * row + column;
#else
  const pb_scratch word = words + 16 * row + column / 2;
  return column % 2 == 0 ? &word->nonzero : &word->sign;
#endif
}

// Bit `bit` of each chunk in a row: one row of their transpose.
PB_INLINE pb_plane pb_gather_bits(pb_scratch words, int row, int bit) {
  pb_plane gathered = 0;
  for (int i = 0; i < 32; ++i) gathered |= (*pb_chunk_at(words, row, i) >> bit & 1) << i;
  return gathered;
}

// Thread j stages the record of lane j, then builds the words j, 32 + j, ... from all 32.
PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  const int size = (int)step->count;
  const pb_scratch staged = machine.scratch;
  if (machine.phase == 0) {
    const bool has_record = PB_THREAD < machine.lanes;
    PB_KEEP_ROLLED
    for (int chunk = 0; 4 * chunk < size; ++chunk) {
      *pb_chunk_at(staged, chunk, PB_THREAD) =
          has_record ? pb_load_chunk(pb_source(machine, step, PB_THREAD), size, step->bits, chunk)
                     : 0;
    }
    return PB_UNFINISHED;
  }
  PB_KEEP_ROLLED
  for (int i = PB_THREAD; i < PB_REGISTER_WORDS; i += PB_THREADS) {
    const int bit = i * PB_DIGIT_BITS;
    pb_target(machine, step)[i] =
        bit < 8 * size
            ? pb_word_read(step, pb_gather_bits(staged, bit / 32, bit % 32),
                           pb_gather_bits(staged, bit / 32, bit % 32 + PB_DIGIT_BITS - 1))
            : pb_zero();
  }
  return PB_FINISHED;
}

// The threads encode the planes between them, and then thread j writes the result of lane j.
PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  if (machine.phase == 0) return pb_copy_to_scratch(machine, pb_operand(machine, step, 0));
  const int size = (int)step->count;
  const pb_scratch staged = machine.scratch + PB_REGISTER_WORDS;
  PB_KEEP_ROLLED
  for (int chunk = 0; 4 * chunk < size; ++chunk) {
    if (machine.phase == 1) {
      *pb_chunk_at(staged, chunk, PB_THREAD) =
          pb_bit_written(step, machine.scratch, 32 * chunk + PB_THREAD);
    } else if (PB_THREAD < machine.lanes) {
      pb_store_chunk(pb_destination(machine, step, PB_THREAD), size, chunk,
                     pb_gather_bits(staged, chunk, PB_THREAD));
    }
  }
  return pb_finished_if(machine.phase == 2);
}

#include "kernels/runtime/interpreter_kernel.h"

#endif
