// Ends the translation unit of a compiled kernel, by describing it under the name PB_SYMBOL.
// The description is constant data, so no code for a missing instruction set runs at start-up.
#pragma once

#include "kernels/runtime/kernel.hpp"

#if !defined(PB_GENERATED_PROGRAM)
#define PB_GENERATED_PROGRAM 0
#endif
#if !defined(PB_LANE_STEP)
#define PB_LANE_STEP PB_LANES
#endif

namespace pairbatch::compiled {

extern const CompiledKernel PB_SYMBOL;
// NOLINTNEXTLINE(misc-definitions-in-headers): the name differs in every unit.
constinit const CompiledKernel PB_SYMBOL = {
    .variant = PB_VARIANT,
    .field = PB_FIELD,
    .generated_program = PB_GENERATED_PROGRAM,
    .shape = {.lanes = size_t{PB_LANES},
              .threads = PB_GROUP_THREADS,
              .register_bytes = sizeof(pb_word) * PB_REGISTER_WORDS,
              .scratch_bytes = sizeof(pb_word) * PB_SCRATCH_WORDS,
              .local_registers = PB_LOCAL_REGISTERS != 0,
              .local_scratch = PB_LOCAL_SCRATCH != 0,
              .lane_step = size_t{PB_LANE_STEP}},
    .entry = pb_kernel};

}  // namespace pairbatch::compiled
