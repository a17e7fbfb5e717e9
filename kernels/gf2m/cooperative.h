// The cooperative engine: a warp of 32 threads shares 32 bitsliced lanes in local memory.
// It follows the generated pb_leaf, which multiplies two polynomials of PB_LEAF words.
//
// Three Karatsuba levels cut a product into 27 leaves, one for each of 27 threads. Its phases:
//   1. each thread takes one position in the 8 chunks of an operand, and stores its 27 sums;
//   2. each thread multiplies one leaf in its own registers;
//   3. each thread interpolates one position from the 27 products.
// Where a leaf would not fit in registers, PB_OUTER_LEVELS more levels run one after another.
#ifndef PAIRBATCH_KERNELS_GF2M_COOPERATIVE_H
#define PAIRBATCH_KERNELS_GF2M_COOPERATIVE_H

#include "kernels/gf2m/sliced_field.h"
#include "kernels/program/big_endian.h"

// A row holds a leaf's two operands, then its product. An odd length spreads a column of the
// rows over all memory banks.
#define PB_ROW_WORDS (2 * PB_LEAF + 1)
#define PB_BLOCK_WORDS (8 * PB_LEAF)
#define PB_BLOCKS (1 << PB_OUTER_LEVELS)

// A leaf's number has one base-3 digit for each level, the innermost lowest.
enum { PB_LOW_HALF, PB_SUM_OF_HALVES, PB_HIGH_HALF };

// One product of the outer levels: the set of blocks that add up to each operand, and the set of
// block offsets at which the product is added.
typedef struct {
  pb_u32 blocks;
  pb_u32 offsets;
} pb_outer_product;

PB_INLINE pb_outer_product pb_outer_product_number(pb_u32 number) {
  pb_outer_product product = {1, 1};
  PB_UNROLL
  for (int stride = 1; stride < PB_BLOCKS; stride *= 2, number /= 3) {
    const pb_u32 digit = number % 3;
    product.blocks = (digit == PB_HIGH_HALF ? 0 : product.blocks) |
                     (digit == PB_LOW_HALF ? 0 : product.blocks << stride);
    product.offsets = (product.offsets << stride) ^ (digit == PB_LOW_HALF ? product.offsets : 0) ^
                      (digit == PB_HIGH_HALF ? product.offsets << 2 * stride : 0);
  }
  return product;
}

PB_INLINE void pb_evaluate(pb_scratch rows, pb_register a, pb_register b, pb_u32 blocks) {
  PB_FOR_EACH (column, 2 * PB_LEAF) {
    const pb_register operand = column < PB_LEAF ? a + column : b + (column - PB_LEAF);
    pb_word value[27];
    PB_UNROLL
    for (int chunk = 0; chunk < 8; ++chunk) {
      pb_word sum = 0;
      PB_UNROLL
      for (int block = 0; block < PB_BLOCKS; ++block) {
        if (blocks >> block & 1) sum ^= operand[block * PB_BLOCK_WORDS + chunk * PB_LEAF];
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
        if (highest == stride) value[leaf] = value[leaf - stride] ^ value[leaf + stride];
      }
    }
    PB_UNROLL
    for (int leaf = 0; leaf < 27; ++leaf) rows[leaf * PB_ROW_WORDS + column] = value[leaf];
  }
}

// Adds one column of the leaf products to the 15 chunks from `chunks` up.
PB_INLINE void pb_interpolate_column(pb_scratch_view column, pb_word* chunks) {
  pb_word value[27];
  PB_UNROLL
  for (int leaf = 0; leaf < 27; ++leaf) value[leaf] = column[leaf * PB_ROW_WORDS];
  PB_UNROLL
  for (int stride = 1; stride < 27; stride *= 3) {
    PB_UNROLL
    for (int leaf = 0; leaf < 27; ++leaf) {
      if (leaf / stride % 3 != PB_SUM_OF_HALVES) continue;
      value[leaf] = pb_xor3(value[leaf], value[leaf - stride], value[leaf + stride]);
    }
  }
  PB_UNROLL
  for (int leaf = 0; leaf < 27; ++leaf) {
    chunks[leaf % 3 + 2 * (leaf / 3 % 3) + 4 * (leaf / 9)] ^= value[leaf];
  }
}

// A thread takes both halves of a leaf product at its position, so it alone touches the words of
// `sum` at that position in every chunk.
PB_INLINE void pb_interpolate(pb_scratch sum, pb_scratch rows, pb_u32 offsets) {
  PB_FOR_EACH (position, PB_LEAF) {
    pb_word chunks[16] = {0};
    pb_interpolate_column(rows + position, chunks);
    pb_interpolate_column(rows + PB_LEAF + position, chunks + 1);
    PB_UNROLL
    for (int block = 0; block < 2 * PB_BLOCKS - 1; ++block) {
      if (!(offsets >> block & 1)) continue;
      PB_UNROLL
      for (int chunk = 0; chunk < 16; ++chunk) {
        sum[block * PB_BLOCK_WORDS + chunk * PB_LEAF + position] ^= chunks[chunk];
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
      machine.scratch[i] = 0;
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
    pb_interpolate(machine.scratch, rows, outer.offsets);
  }
  return PB_UNFINISHED;
}

// Bit `bit` of each of 32 words: one row of their transpose.
PB_INLINE pb_u32 pb_gather_bits(pb_scratch_view words, int bit) {
  pb_u32 gathered = 0;
  for (int i = 0; i < 32; ++i) gathered |= (words[i] >> bit & 1) << i;
  return gathered;
}

// Thread j stages the record of lane j, then builds the words j, 32 + j, ... from all 32.
PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  const int size = (int)step->count;
  const bool has_record = PB_THREAD < machine.lanes;
  PB_KEEP_ROLLED
  for (int chunk = 0; chunk < PB_REGISTER_WORDS / 32; ++chunk) {
    const pb_scratch staged = machine.scratch + 32 * chunk;
    if (machine.phase == 0) {
      staged[PB_THREAD] =
          has_record ? pb_load_chunk(pb_source(machine, step, PB_THREAD), size, step->bits, chunk)
                     : 0;
    } else {
      pb_target(machine, step)[32 * chunk + PB_THREAD] =
          4 * chunk < size ? pb_gather_bits(staged, PB_THREAD) : 0;
    }
  }
  return pb_finished_if(machine.phase == 1);
}

PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  if (machine.phase == 0) return pb_copy_to_scratch(machine, pb_operand(machine, step, 0));
  const int size = (int)step->count;
  if (PB_THREAD >= machine.lanes) return PB_FINISHED;
  PB_KEEP_ROLLED
  for (int chunk = 0; 4 * chunk < size; ++chunk) {
    pb_store_chunk(pb_destination(machine, step, PB_THREAD), size, chunk,
                   pb_gather_bits(machine.scratch + 32 * chunk, PB_THREAD));
  }
  return PB_FINISHED;
}

#include "kernels/program/table_runner.h"

#endif
