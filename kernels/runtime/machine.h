// The state of one group of lanes, on which an engine's instructions act.
//
// Before including this file an engine defines:
//   pb_word               the unit of its storage
//   PB_THREADS, PB_LANES  threads and records in a group
//   PB_REGISTER_WORDS     words in one register, for the whole group
//   PB_SCRATCH_WORDS      words of working space
//   PB_LOCAL_REGISTERS, PB_LOCAL_SCRATCH   1 for local memory, 0 for the launch's workspace
//   PB_THREADS_SHARE_NOTHING               if no thread ever reads what another has written
#ifndef PAIRBATCH_KERNELS_RUNTIME_MACHINE_H
#define PAIRBATCH_KERNELS_RUNTIME_MACHINE_H

#include "kernels/runtime/bytecode_format.h"

#if PB_LOCAL_REGISTERS
#define PB_REGISTER_SPACE PB_LOCAL
#else
#define PB_REGISTER_SPACE PB_GLOBAL
#endif

#if PB_LOCAL_SCRATCH
#define PB_SCRATCH_SPACE PB_LOCAL
#else
#define PB_SCRATCH_SPACE PB_GLOBAL
#endif

#if PB_THREADS == 1
#define PB_THREAD 0
#else
#define PB_THREAD PB_THREAD_IN_GROUP
#endif

// On Intel's and AMD's GPUs, the fence of a barrier empties the nearest cache.
#if PB_THREADS == 1 || defined(PB_THREADS_SHARE_NOTHING)
#define PB_BARRIER (void)0
#else
#define PB_BARRIER PB_GROUP_BARRIER
#endif

// Shares the indices below a constant among the threads of the group. Under CUDA every thread
// makes the same number of passes, so the loop unrolls and most of its guards fold away.
// NOLINTBEGIN(bugprone-macro-parentheses): the index is declared, not evaluated.
#if defined(PB_CUDA)
#define PB_FOR_EACH(index, count)                                       \
  PB_UNROLL                                                             \
  for (int index = PB_THREAD, index##_pass = 0; index##_pass < (count); \
       index += PB_THREADS, index##_pass += PB_THREADS)                 \
    if (index < (count))
#else
#define PB_FOR_EACH(index, count) for (int index = PB_THREAD; index < (count); index += PB_THREADS)
#endif
// NOLINTEND(bugprone-macro-parentheses)

typedef PB_REGISTER_SPACE pb_word* pb_register;
typedef PB_SCRATCH_SPACE pb_word* pb_scratch;
typedef PB_SCRATCH_SPACE const pb_word* pb_scratch_view;
typedef PB_GLOBAL const pb_instruction* pb_step;

typedef struct {
  pb_register frame;  // register 0 of the running routine
  pb_scratch scratch;
  PB_GLOBAL const pb_u8* records;  // of lane 0
  PB_GLOBAL pb_u8* results;
  pb_u32 record_bytes;
  pb_u32 result_bytes;
  int lanes;  // those that have a record; the others touch no record or result
  pb_u32 phase;
  pb_u32 member;  // in a packed kernel: which of its record's threads this is, or the width if it
                  // has none
} pb_machine;

// Where threads must exchange data, an instruction runs in phases, counted from 0, with a barrier
// after each. Within a phase no thread may read what another writes.
typedef enum { PB_UNFINISHED, PB_FINISHED } pb_progress;

PB_INLINE pb_progress pb_finished_if(bool is_last_phase) {
  return is_last_phase ? PB_FINISHED : PB_UNFINISHED;
}

PB_INLINE pb_register pb_target(pb_machine machine, pb_step step) {
  return machine.frame + (size_t)step->target * PB_REGISTER_WORDS;
}

// Counted from `step` itself, as Mesa's rusticl drops an index that follows a cast of `step + 1`.
PB_INLINE pb_u32 pb_operand_word(pb_step step, pb_u32 index) {
  return ((PB_GLOBAL const pb_u32*)step)[(size_t)index + PB_INSTRUCTION_WORDS];
}

PB_INLINE pb_register pb_operand(pb_machine machine, pb_step step, pb_u32 index) {
  return machine.frame + (size_t)pb_operand_word(step, index) * PB_REGISTER_WORDS;
}

// The first operand of a term that has a coefficient, and that coefficient.
PB_INLINE pb_register pb_term_operand(pb_machine machine, pb_step step, pb_u32 index) {
  return machine.frame + (size_t)(pb_operand_word(step, index) & 0xffff) * PB_REGISTER_WORDS;
}

PB_INLINE int pb_term_coefficient(pb_step step, pb_u32 index) {
  return ((int)pb_operand_word(step, index) >> 16) + 1;
}

PB_INLINE PB_GLOBAL const pb_u8* pb_source(pb_machine machine, pb_step step, int lane) {
  return machine.records + (size_t)lane * machine.record_bytes + step->offset;
}

PB_INLINE PB_GLOBAL pb_u8* pb_destination(pb_machine machine, pb_step step, int lane) {
  return machine.results + (size_t)lane * machine.result_bytes + step->offset;
}

#endif
