// The engines of fields that were not built in.
#pragma once

#include "host/devices/compiled_kernels.hpp"
#include "host/devices/run_time_compiler.hpp"

namespace pairbatch {

// Compiled as the built-in kernels of the variant were, and loaded until the process ends.
const CompiledKernel& own_cpu_kernel(KernelList built_in, const Field& field,
                                     std::string_view variant, const Notify& notify);

// Of cooperative or clmul-table.
GroupShape cuda_shape(const Field& field, std::string_view variant, bool local_registers);

// Machine code for a card of this architecture, such as 90.
void load_own_cuda_kernel(const Field& field, std::string_view variant, bool local_registers,
                          int architecture, const Notify& notify, const Loader& load);

}  // namespace pairbatch
