// NVIDIA's compiler as a library, which is opened only when a kernel is not built in.
#pragma once

#include "host/devices/common/kernel_cache.hpp"
#include "kernels/codegen/engines.hpp"

namespace pairbatch::cuda {

// Whether there is one that knows the instruction of the clmul engine.
bool nvrtc_has_clmad();

// Gives `load` machine code for an architecture such as 90, whose entry is pb_kernel. Throws Error
// if that is not cached and NVRTC is missing or fails.
void load_machine_code(const codegen::KernelSpec& spec, int architecture, const Notify& notify,
                       const std::function<void(const std::string& cubin)>& load);

}  // namespace pairbatch::cuda
