// The kernels that were compiled with the library. cmake/Kernels.cmake writes the two lists.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "kernels/program/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch {

using KernelList = std::span<const CompiledKernel* const>;

KernelList cpu_kernels();
KernelList cuda_kernels();

// The table-running kernels of a variant for a field. On CUDA there may be one with its registers
// in shared memory and one without.
inline std::vector<const CompiledKernel*> find_kernels(KernelList kernels, std::string_view variant,
                                                       const Field& field) {
  const std::string name = field.name();
  std::vector<const CompiledKernel*> found;
  for (const CompiledKernel* kernel : kernels) {
    if (kernel->variant == variant && kernel->field == name) found.push_back(kernel);
  }
  return found;
}

[[noreturn]] inline void refuse_unbuilt(std::string_view variant, const Field& field) {
  throw Error(ErrorCode::device_unavailable,
              fmt::format("{} was not built for {}", variant, field.name()));
}

}  // namespace pairbatch
