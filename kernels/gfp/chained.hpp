// The chained engine, for GF(p): whole limbs with carry chains, and one record in each thread. It
// multiplies limbs of 32 bits on NVIDIA's cards, and pairs of them on a CPU.
//
// It runs the montgomery engine's programs, and ignores the carries and moduli that those ask for.
// A mask is 0 in every limb, or is not. No branch or address depends on what a lane holds.
#pragma once

#include "kernels/gfp/chains.hpp"

// Four limbs move in one instruction.
struct alignas(16) pb_word {
  pb_u32 limbs[4];
};

#if defined(PB_CUDA)
#define PB_THREADS PB_WAVE_THREADS
#else
#define PB_THREADS 1
#endif
#define PB_THREADS_SHARE_NOTHING
#define PB_LANES PB_THREADS
#define PB_REGISTER_WORDS (PB_THREADS * PB_LIMBS / 4)
#define PB_SCRATCH_WORDS 0
#define PB_LOCAL_REGISTERS PB_IS_PACKED
#define PB_LOCAL_SCRATCH PB_IS_PACKED

#include "kernels/runtime/big_endian.h"
#include "kernels/runtime/machine.h"

// The words of a warp are interleaved, so that its loads coalesce.
PB_INLINE pb_limbs pb_load(const pb_word* element) {
  pb_limbs value;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS / 4; ++i) {
    const pb_word word = element[i * PB_THREADS + PB_THREAD];
    PB_UNROLL
    for (int j = 0; j < 4; ++j) value.at[4 * i + j] = word.limbs[j];
  }
  return value;
}

PB_INLINE pb_progress pb_store(pb_machine machine, pb_step step, const pb_u32* limbs) {
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS / 4; ++i, limbs += 4) {
    pb_target(machine,
              step)[i * PB_THREADS + PB_THREAD] = {{limbs[0], limbs[1], limbs[2], limbs[3]}};
  }
  return PB_FINISHED;
}

PB_INLINE pb_progress pb_store_mask(pb_machine machine, pb_step step, bool is_set) {
  pb_limbs mask = {{PB_ONE}};
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) mask.at[i] &= 0U - static_cast<pb_u32>(is_set);
  return pb_store(machine, step, mask.at);
}

PB_INLINE bool pb_any(const pb_limbs& a) {
  pb_u32 any = 0;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) any |= a.at[i];
  return any != 0;
}

#if defined(PB_CUDA)
#include "kernels/gfp/chained_sums.hpp"
#else
#include "kernels/gfp/word_sums.hpp"
#endif

// In GF(p) both maps are the identity, and so the tracer drops them.
#define pb_run_frobenius(machine, step) PB_FINISHED
#define pb_run_root(machine, step) PB_FINISHED

PB_INLINE pb_limbs pb_load_integer(pb_machine machine, pb_step step) {
  pb_limbs integer = pb_load(pb_operand(machine, step, 0));
  pb_take_modulus(integer);
  return integer;
}

PB_INLINE pb_progress pb_run_is_zero(pb_machine machine, pb_step step) {
  return pb_store_mask(machine, step, !pb_any(pb_load_integer(machine, step)));
}

PB_INLINE pb_progress pb_run_select(pb_machine machine, pb_step step) {
  const pb_u32 is_set = 0U - static_cast<pb_u32>(pb_any(pb_load(pb_operand(machine, step, 0))));
  const pb_limbs if_set = pb_load(pb_operand(machine, step, 1));
  pb_limbs chosen = pb_load(pb_operand(machine, step, 2));
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) chosen.at[i] ^= (chosen.at[i] ^ if_set.at[i]) & is_set;
  return pb_store(machine, step, chosen.at);
}

PB_INLINE void pb_run_constant(pb_machine machine, pb_step step, const pb_u32* words) {
  pb_store(machine, step, words + PB_CONSTANT_OFFSET);
}

PB_INLINE bool pb_has_record(pb_machine machine) { return PB_THREAD < machine.lanes; }

PB_INLINE pb_progress pb_run_coefficient(pb_machine machine, pb_step step, int counter) {
  if (step->operand_count > 0)
    return pb_store_mask(machine, step, pb_load_integer(machine, step).at[0] % 2 != 0);
  const int bit = static_cast<int>(step->count) + static_cast<int>(step->bits) * counter;
  const int byte = pb_has_record(machine) ? *(pb_source(machine, step, PB_THREAD) - bit / 8) : 0;
  return pb_store_mask(machine, step, (byte >> bit % 8) % 2 != 0);
}

// What is read may be as large as R. Its one use is in a product with a constant below p.
PB_INLINE pb_progress pb_run_read(pb_machine machine, pb_step step) {
  const int bytes = pb_has_record(machine) ? static_cast<int>(step->count) : 0;
  pb_limbs integer;
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i)
    integer.at[i] = pb_load_chunk(pb_source(machine, step, PB_THREAD), bytes, step->bits, i);
  if (step->opcode == PB_OP_READ) return pb_store(machine, step, integer.at);
  return pb_store_mask(machine, step, pb_take_modulus(integer));
}

PB_INLINE pb_progress pb_run_write(pb_machine machine, pb_step step) {
  const int bytes = pb_has_record(machine) ? static_cast<int>(step->count) : 0;
  const pb_limbs integer = pb_load_integer(machine, step);
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i)
    pb_store_chunk(pb_destination(machine, step, PB_THREAD), bytes, i, integer.at[i]);
  return PB_FINISHED;
}

// An element of a resident array is PB_STORED_WORDS words of 64 bits: its limbs, then zeros.
struct alignas(8) pb_stored {
  pb_u32 at[2 * PB_STORED_WORDS];
};

PB_INLINE void pb_run_load(pb_machine machine, pb_step step) {
  if (!pb_has_record(machine)) return;
  const pb_stored stored = *reinterpret_cast<const pb_stored*>(pb_source(machine, step, PB_THREAD));
  pb_store(machine, step, stored.at);
}

PB_INLINE void pb_run_store(pb_machine machine, pb_step step) {
  if (!pb_has_record(machine)) return;
  const pb_limbs element = pb_load(pb_operand(machine, step, 0));
  pb_stored stored = {};
  PB_UNROLL
  for (int i = 0; i < PB_LIMBS; ++i) stored.at[i] = element.at[i];
  *reinterpret_cast<pb_stored*>(pb_destination(machine, step, PB_THREAD)) = stored;
}

#include "kernels/runtime/interpreter_kernel.h"
