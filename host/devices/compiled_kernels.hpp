// The kernels that were compiled with the library. cmake/Kernels.cmake writes the two lists.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "kernels/gf2m/field.hpp"
#include "kernels/program/kernel.hpp"

namespace pairbatch {

using KernelList = std::span<const CompiledKernel* const>;

KernelList cpu_kernels();
KernelList cuda_kernels();

// The table-running kernel of a variant for a field.
inline const CompiledKernel& find_kernel(KernelList kernels, std::string_view variant,
                                         const gf2m::BinaryField& field) {
  const std::string modulus = field.name();
  const auto found = std::ranges::find_if(kernels, [&](const CompiledKernel* kernel) {
    return kernel->variant == variant && kernel->modulus == modulus;
  });
  if (found == kernels.end()) {
    throw Error(ErrorCode::device_unavailable,
                fmt::format("{} was not built for the modulus {}", variant, modulus));
  }
  return **found;
}

}  // namespace pairbatch
