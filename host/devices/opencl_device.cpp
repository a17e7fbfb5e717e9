// The opencl devices: every device of every platform, numbered in the loader's order.

#include <map>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/cpu_device.hpp"
#include "host/devices/opencl_compiler.hpp"
#include "host/devices/opencl_queue.hpp"
#include "host/support/embedded_files.hpp"
#include "kernels/gfp/engine_source.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch::opencl {
namespace {

// Some drivers print their warnings themselves, and the library must stay silent.
constexpr const char* compiler_options = "-cl-std=CL1.2 -w";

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
    const Plan plan = variant == "bitsliced"    ? bitsliced_plan(field, program)
                      : variant == "montgomery" ? montgomery_plan(field)
                                                : cooperative_plan(field, program.main().registers);
    Owned<cl_program>& built = programs_[plan.source];
    if (!built) {
      built = Compiler(context(), id(), compiler_options)
                  .from_cache_or_source(with_includes_pasted(plan.source),
                                        variant + " " + field.short_name(), settings_.notify);
    }
    auto kernel = std::make_unique<OpenClKernel>(program, variant, plan.shape);
    kernel->preferred_batch = plan.batch;
    kernel->wave = is_gpu(id()) ? plan.batch / 2 : compute_units() * plan.shape.lanes;
    kernel->bind(context(), built.get(), "pb_kernel", program);
    return kernel;
  }

 private:
  struct Plan {
    std::string source;
    GroupShape shape;
    std::size_t batch;
  };

  // The word matches the hardware's vector, since drivers do not vectorise across work-items.
  [[nodiscard]] Plan bitsliced_plan(const Field& field, const program::Program& program) const {
    const auto integers = device_info<cl_uint>(id(), CL_DEVICE_NATIVE_VECTOR_WIDTH_INT);
    const std::size_t vector_bytes = integers >= 16 ? 64 : integers >= 8 ? 32 : 16;
    const GroupShape shape = sliced::bitsliced_shape(field, vector_bytes);
    return {fmt::format("#define PB_VECTOR_BYTES {}\n{}", vector_bytes,
                        sliced::bitsliced_source(field)),
            shape, cpu_batch(field, program, shape, compute_units())};
  }

  [[nodiscard]] Plan cooperative_plan(const Field& field, std::size_t registers) const {
    const bool fits = sliced::cooperative_shape(field, true).local_bytes(registers) <=
                      device_info<cl_ulong>(id(), CL_DEVICE_LOCAL_MEM_SIZE);
    const GroupShape shape = sliced::cooperative_shape(field, fits);
    return {sliced::cooperative_source(field, fits), shape, batch_of_warps(shape)};
  }

  [[nodiscard]] Plan montgomery_plan(const Field& field) const {
    const GroupShape shape = gfp::opencl_shape(field);
    return {montgomery_source(field, gfp::Layout::narrow(field)), shape, batch_of_warps(shape)};
  }

  [[nodiscard]] std::size_t batch_of_warps(const GroupShape& shape) const {
    return compute_units() * (is_gpu(id()) ? 16 : 2) * shape.lanes;
  }

  [[nodiscard]] std::size_t compute_units() const {
    return device_info<cl_uint>(id(), CL_DEVICE_MAX_COMPUTE_UNITS);
  }

  DeviceSettings settings_;
  std::map<std::string, Owned<cl_program>> programs_;  // by source
};

FoundDevice describe(cl_device_id device, std::size_t number) {
  DeviceInfo info{.name = fmt::format("opencl:{}", number),
                  .available = true,
                  .description = description_of(device),
                  .variants = {"cooperative", "montgomery"}};
  if (is_fpga(device)) {
    return FoundDevice::missing(info.name,
                                info.description + " takes only images; use fpga or fpga-emu");
  }
  if (!is_gpu(device)) info.variants.insert(info.variants.begin(), "bitsliced");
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
