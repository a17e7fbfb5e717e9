// The kernels that were compiled with the library. cmake/Kernels.cmake chooses them.
#pragma once

#include <span>

#include "kernels/codegen/engines.hpp"

namespace pairbatch {

using KernelList = std::span<const CompiledKernel* const>;

KernelList cpu_kernels();
KernelList cuda_kernels();

// Null if there is none. One with its registers in the other place will do, if it is the only one.
inline const CompiledKernel* find_built_in(KernelList kernels, const codegen::KernelSpec& spec) {
  const std::string name = spec.name();
  const std::string field = spec.field.name();
  const std::uint64_t program = spec.fingerprint();
  const CompiledKernel* found = nullptr;
  for (const CompiledKernel* each : kernels) {
    if (each->variant != name || each->field != field || each->generated_program != program)
      continue;
    if (found == nullptr || each->shape.local_registers == spec.local_registers) found = each;
  }
  return found;
}

}  // namespace pairbatch
