// Which kernel and size of launch an OpenCL device gets. It calls no driver.
#pragma once

#include <string>
#include <vector>

#include <pairbatch/kernel_source.hpp>

#include "host/devices/common/device.hpp"
#include "kernels/codegen/engines.hpp"

namespace pairbatch::opencl {

// Some drivers print their warnings themselves, and the library must stay silent.
inline constexpr const char* compiler_options = "-cl-std=CL1.2 -w";
inline constexpr const char* entry_name = "pb_kernel";

codegen::KernelSpec kernel_for(const Field& field, const program::Program& program,
                               const std::string& variant, const OpenClTarget& target);

struct GpuSize {
  std::size_t compute_units;
  std::size_t lanes_in_each;
  std::size_t megahertz;
};

// Sets the kernel's wave and preferred batch: enough to fill the GPU, unless that would take so
// long that a driver might reset it. The work is that of one record, as work_of() gives it.
void size_launches(Kernel& kernel, double work, const GpuSize& gpu);

// The fastest first.
std::vector<std::string> variants_on(bool is_gpu);

}  // namespace pairbatch::opencl
