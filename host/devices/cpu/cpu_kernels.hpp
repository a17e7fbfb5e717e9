// Where the CPU's kernels come from: the library itself, the cache, or the C++ compiler.
#pragma once

#include "host/devices/common/kernel_cache.hpp"
#include "kernels/codegen/engines.hpp"

namespace pairbatch {

// Those whose instruction sets this processor has, the fastest first.
std::vector<std::string> runnable_variants();

// Whether it multiplies 512 bits as often as 256.
bool has_whole_512_bit_multipliers();

// A kernel lasts until the process ends. Both throw Error if a compiler is needed and is missing.
const CompiledKernel& cpu_kernel(const codegen::KernelSpec& spec, const Notify& notify);
const CompiledKernel& compiled_cpu_kernel(const codegen::KernelSpec& spec,
                                          const std::vector<std::string>& flags,
                                          const Notify& notify);

// Whether the variant would need a compiler that is missing, where the field has built-in kernels
// that need none. That is so for a build that has moved to a better processor.
bool must_yield_to_built_in(std::string_view variant, const Field& field);

}  // namespace pairbatch
