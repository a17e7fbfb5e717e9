// The opencl devices: every device of every platform, numbered in the loader's order.

#include <map>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/cpu_device.hpp"
#include "host/devices/opencl_compiler.hpp"
#include "host/devices/opencl_plan.hpp"
#include "host/devices/opencl_queue.hpp"
#include "host/support/embedded_files.hpp"

namespace pairbatch::opencl {
namespace {

bool is_gpu(cl_device_id device) {
  const auto type = device_info<cl_device_type>(device, CL_DEVICE_TYPE);
  return (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0;
}

class OpenClDevice final : public DeviceWithContext {
 public:
  OpenClDevice(cl_device_id device, DeviceSettings settings)
      : DeviceWithContext(device), settings_(std::move(settings)) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    const Plan plan = Plan::of(field, program, variant, target());
    Owned<cl_program>& built = programs_[plan.source];
    if (!built) {
      built = Compiler(context(), id(), compiler_options)
                  .from_cache_or_source(with_includes_pasted(plan.source),
                                        variant + " " + field.short_name(), settings_.notify);
    }
    auto kernel = std::make_unique<OpenClKernel>(program, variant, plan.shape);
    const std::size_t warps = compute_units() * (is_gpu(id()) ? 16 : 2);
    kernel->preferred_batch = variant == "bitsliced"
                                  ? cpu_batch(field, program, plan.shape, compute_units())
                                  : warps * plan.shape.lanes;
    kernel->wave = is_gpu(id()) ? kernel->preferred_batch / 2 : compute_units() * plan.shape.lanes;
    kernel->bind(context(), built.get(), entry_name, program);
    return kernel;
  }

 private:
  [[nodiscard]] OpenClTarget target() const {
    return {is_gpu(id()), device_info<cl_ulong>(id(), CL_DEVICE_LOCAL_MEM_SIZE),
            device_info<cl_uint>(id(), CL_DEVICE_NATIVE_VECTOR_WIDTH_INT)};
  }

  [[nodiscard]] std::size_t compute_units() const {
    return device_info<cl_uint>(id(), CL_DEVICE_MAX_COMPUTE_UNITS);
  }

  DeviceSettings settings_;
  std::map<std::string, Owned<cl_program>> programs_;  // by source
};

FoundDevice describe(cl_device_id device, std::size_t number) {
  const DeviceInfo info{.name = fmt::format("opencl:{}", number),
                        .available = true,
                        .description = description_of(device),
                        .variants = variants_on(is_gpu(device))};
  if (is_fpga(device)) {
    return FoundDevice::missing(info.name,
                                info.description + " takes only images; use fpga or fpga-emu");
  }
  return {info, is_gpu(device), [device](const DeviceSettings& settings) {
            return std::make_unique<OpenClDevice>(device, settings);
          }};
}

std::vector<FoundDevice> describe_all() {
  std::vector<FoundDevice> found;
  for (cl_device_id device : all_devices()) found.push_back(describe(device, found.size()));
  return found;
}

}  // namespace
}  // namespace pairbatch::opencl

std::vector<pairbatch::FoundDevice> pairbatch::find_opencl_devices() {
  try {
    if (auto found = opencl::describe_all(); !found.empty()) return found;
    return {FoundDevice::missing("opencl",
                                 "no OpenCL platform has a device; install your card's OpenCL "
                                 "driver, or pocl-opencl-icd to use the CPU")};
  } catch (const Error& error) {
    return {FoundDevice::missing("opencl", error.what())};
  }
}
