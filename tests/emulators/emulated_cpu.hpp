#pragma once

#include "host/devices/cpu/cpu_device.hpp"
#include "host/devices/cpu/cpu_kernels.hpp"

namespace pairbatch::testing {

// A CPU that runs any variant, with portable code in place of its intrinsics.
inline std::unique_ptr<Device> open_emulated_cpu(const DeviceSettings& settings) {
  return open_cpu(
      settings, [](const codegen::KernelSpec& spec, const Notify& notify) -> const CompiledKernel& {
        return compiled_cpu_kernel(spec, {"-DPB_X86_EMULATED", "-O1"}, notify);
      });
}

}  // namespace pairbatch::testing
