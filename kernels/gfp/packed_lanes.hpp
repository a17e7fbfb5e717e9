// The montgomery engine's registers when all the lanes of a vector work for one record.
//
// A register holds one element, as a resident array does. A sum or a product is a step with one
// instruction in each lane: its
// operands are transposed into the lanes, and its results out again. codegen/bytecode.cpp lays such
// a step out. Any other instruction runs alone, and a power runs on scalar words.
#pragma once

#include "kernels/gfp/columns.h"
#include "kernels/gfp/transposition.hpp"
#include "kernels/gfp/word_rows.hpp"

#define PB_THREADS 1
#define PB_LANES 1
#define PB_REGISTER_WORDS ((PB_STORED_WORDS + PB_THREAD_LANES - 1) / PB_THREAD_LANES)
#define PB_SCRATCH_WORDS (64 * PB_LIMBS)  // a step's factors
#define PB_LOCAL_REGISTERS 0
#define PB_LOCAL_SCRATCH 0

#include "kernels/runtime/machine.h"

PB_INLINE pb_register pb_factor(pb_machine machine, pb_step /*step*/, pb_u32 index) {
  return machine.scratch + size_t{index} * PB_LIMBS;
}

#include "kernels/gfp/products.h"

// The same element in every lane.
PB_INLINE void pb_load(pb_column* columns, pb_register element) {
  PB_UNROLL
  for (size_t i = 0; i < PB_LIMBS; ++i) {
    pb_stored_limb limb;
    __builtin_memcpy(&limb, reinterpret_cast<const pb_u8*>(element) + i * sizeof(limb),
                     sizeof(limb));
    columns[i] = PB_SPLAT(limb);
  }
}

// Of the first lane.
PB_INLINE pb_progress pb_store(pb_machine machine, pb_step step, const pb_column* columns) {
  pb_u8 nowhere[8 * PB_STORED_WORDS];
  pb_u8* rows[PB_THREAD_LANES];
  for (pb_u8*& row : rows) row = nowhere;
  rows[0] = reinterpret_cast<pb_u8*>(pb_target(machine, step));
  pb_scatter_limbs(rows, columns);
  return PB_FINISHED;
}

// The registers that one row of a step names.
struct pb_step_row {
  PB_METHOD pb_step_row(pb_machine machine, pb_step step, pb_u32 row) {
    PB_UNROLL
    for (pb_u32 lane = 0; lane < PB_THREAD_LANES; ++lane) {
      at[lane] =
          reinterpret_cast<pb_u8*>(pb_term_operand(machine, step, PB_THREAD_LANES * row + lane));
    }
  }

  pb_u8* at[PB_THREAD_LANES];
};

PB_INLINE pb_word pb_row_coefficients(pb_step step, pb_u32 row) {
  using Integers = int __attribute__((vector_size(4 * PB_THREAD_LANES)));
  using Longs = long __attribute__((vector_size(PB_VECTOR_BYTES)));
  Integers words;
  __builtin_memcpy(&words, reinterpret_cast<const pb_u8*>(step + 1) + row * sizeof(words),
                   sizeof(words));
  return pb_word(__builtin_convertvector((words >> 16) + 1, Longs));
}

PB_INLINE void pb_add_addends(pb_column* columns, pb_machine machine, pb_step step) {
  if (PB_IS_WIDE && step->offset != 0) {
    const pb_word moduli = pb_row_coefficients(step, 0);
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) columns[i] += pb_scale(pb_modulus[i], moduli);
  }
  PB_KEEP_ROLLED
  for (pb_u32 row = 1 + 2 * step->count; row < step->operand_count / PB_THREAD_LANES; ++row) {
    pb_word limbs[PB_LIMBS];
    pb_gather_limbs(limbs, pb_step_row(machine, step, row).at);
    const pb_word coefficients = pb_row_coefficients(step, row);
    PB_UNROLL
    for (int i = 0; i < PB_LIMBS; ++i) columns[i] += pb_scale(limbs[i], coefficients);
  }
}

// Narrow limbs that need no carry are added where they lie.
PB_INLINE void pb_add_in_place(pb_machine machine, pb_step step) {
  using Limbs = pb_u32 __attribute__((vector_size(PB_VECTOR_BYTES)));
  Limbs sums[PB_THREAD_LANES][PB_REGISTER_WORDS] = {};
  PB_KEEP_ROLLED
  for (pb_u32 first = PB_THREAD_LANES; first < step->operand_count; first += PB_THREAD_LANES) {
    PB_UNROLL
    for (pb_u32 lane = 0; lane < PB_THREAD_LANES; ++lane) {
      const pb_register addend = pb_term_operand(machine, step, first + lane);
      const auto coefficient = static_cast<pb_u32>(pb_term_coefficient(step, first + lane));
      PB_UNROLL
      for (int i = 0; i < PB_REGISTER_WORDS; ++i) sums[lane][i] += Limbs(addend[i]) * coefficient;
    }
  }
  PB_UNROLL
  for (pb_u32 lane = 0; lane < PB_THREAD_LANES; ++lane) {
    PB_UNROLL
    for (int i = 0; i < PB_REGISTER_WORDS; ++i)
      pb_term_operand(machine, step, lane)[i] = pb_word(sums[lane][i]);
  }
}

PB_INLINE void pb_run_sum(pb_machine machine, pb_step step) {
  if (step->operand_count < PB_THREAD_LANES) {  // a copy, or 0
    PB_UNROLL
    for (int i = 0; i < PB_REGISTER_WORDS; ++i) {
      pb_target(machine, step)[i] =
          step->operand_count == 0 ? pb_no_column() : pb_operand(machine, step, 0)[i];
    }
    return;
  }
  if (!PB_IS_WIDE && step->bits == 0) return pb_add_in_place(machine, step);
  pb_column columns[PB_LIMBS];
  pb_clear(columns, PB_LIMBS);
  pb_add_addends(columns, machine, step);
  pb_carry(columns, PB_HALF);
  pb_scatter_limbs(pb_step_row(machine, step, 0).at, columns);
}

PB_INLINE void pb_add_schoolbook(pb_column* columns, const pb_word* a, const pb_word* b) {
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) {
    PB_UNROLL
    for (int j = 0; j < PB_LIMBS; ++j) pb_multiply_add(columns + i + j, a[i], b[j]);
  }
}

// Karatsuba reads each narrow factor twice, so those are set down first.
PB_INLINE pb_progress pb_run_product(pb_machine machine, pb_step step) {
  pb_column columns[2 * PB_LIMBS];
  if (PB_IS_WIDE) {
    pb_clear(columns, 2 * PB_LIMBS);
    PB_KEEP_ROLLED
    for (pb_u32 pair = 0; pair < step->count; ++pair) {
      pb_word a[PB_LIMBS];
      pb_word b[PB_LIMBS];
      pb_gather_limbs(b, pb_step_row(machine, step, 2 + 2 * pair).at);
      pb_gather_limbs(a, pb_step_row(machine, step, 1 + 2 * pair).at);
      pb_add_schoolbook(columns, a, b);
    }
  } else {
    PB_KEEP_ROLLED
    for (pb_u32 index = 0; index < 2 * step->count; ++index)
      pb_gather_limbs(pb_factor(machine, step, index), pb_step_row(machine, step, 1 + index).at);
    pb_sum_of_products(columns, machine, step);
  }
  pb_add_addends(columns + PB_LIMBS, machine, step);
  pb_reduce(columns);
  pb_carry_on(columns + PB_LIMBS, PB_HALF);
  pb_scatter_limbs(pb_step_row(machine, step, 0).at, columns + PB_LIMBS);
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  const auto* mask = reinterpret_cast<const pb_aliased_word*>(pb_operand(machine, step, 0));
  pb_u64 any = 0;
  PB_UNROLL
  for (int i = 0; i < PB_WORDS_IN_USE; ++i) any |= mask[i];
  const auto is_set = pb_vector(pb_splat(any) != 0);
  PB_UNROLL
  for (int i = 0; i < PB_REGISTER_WORDS; ++i) {
    pb_target(machine, step)[i] =
        (pb_operand(machine, step, 1)[i] & is_set) | (pb_operand(machine, step, 2)[i] & ~is_set);
  }
  return PB_FINISHED;
}

PB_INLINE void pb_run_load(pb_machine machine, pb_step step) {
  __builtin_memcpy(pb_target(machine, step), pb_source(machine, step, 0), 8UL * PB_STORED_WORDS);
}

PB_INLINE void pb_run_store(pb_machine machine, pb_step step) {
  __builtin_memcpy(pb_destination(machine, step, 0), pb_operand(machine, step, 0),
                   8UL * PB_STORED_WORDS);
}

#include "kernels/gfp/scalar_power.hpp"
