// The cpu device: compiled kernels, one call for each group of lanes, on a pool of threads.
#pragma once

#include "host/devices/common/device.hpp"
#include "kernels/codegen/engines.hpp"

namespace pairbatch {

using FindCpuKernel =
    std::function<const CompiledKernel&(const codegen::KernelSpec& spec, const Notify& notify)>;

// The caller vouches that this processor can run the kernels that it loads.
std::unique_ptr<Device> open_cpu(const DeviceSettings& settings, FindCpuKernel find_kernel);

}  // namespace pairbatch
