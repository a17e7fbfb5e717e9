// The opencl devices: every device of every platform, numbered in the loader's order.

#include <map>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/common/launch_sizes.hpp"
#include "host/devices/opencl/opencl_choices.hpp"
#include "host/devices/opencl/opencl_compiler.hpp"
#include "host/devices/opencl/opencl_queue.hpp"
#include "host/support/embedded_files.hpp"

namespace pairbatch::opencl {
namespace {

bool is_gpu(cl_device_id device) {
  const auto type = device_info<cl_device_type>(device, CL_DEVICE_TYPE);
  return (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0;
}

class OpenClDevice final : public DeviceWithContext {
 public:
  OpenClDevice(cl_device_id device, cl_command_queue callers_queue, DeviceSettings settings)
      : DeviceWithContext(device, callers_queue), settings_(std::move(settings)) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    const codegen::KernelSpec spec = kernel_for(field, program, variant, target());
    const std::string source = spec.source();
    Owned<cl_program>& built = programs_[source];
    if (!built) {
      built =
          Compiler(context(), id(), compiler_options)
              .from_cache_or_source(with_includes_pasted(source), spec.title(), settings_.notify);
    }
    auto kernel = std::make_unique<OpenClKernel>(program, spec.name(), spec.shape());
    if (is_gpu(id())) {
      size_launches(*kernel, work_of(field, program), gpu_size());
    } else {
      kernel->wave = compute_units() * kernel->shape.lanes;
      kernel->preferred_batch = variant == "bitsliced"
                                    ? cpu_batch(field, program, kernel->shape, compute_units())
                                    : 2 * kernel->wave;
    }
    kernel->fit_into(
        std::min(device_info<cl_ulong>(id(), CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                 device_info<cl_ulong>(id(), CL_DEVICE_GLOBAL_MEM_SIZE) / launches_in_memory));
    kernel->bind(housekeeping(), built.get(), entry_name, program);
    return kernel;
  }

  [[nodiscard]] DeviceTraits traits() const override {
    return {.expands = true, .groups = limits_};
  }

  cl_program steps_program() override {
    const std::lock_guard lock(steps_mutex_);
    if (!steps_program_) {
      steps_program_ =
          Compiler(context(), id(), compiler_options)
              .from_cache_or_source(with_includes_pasted("#include \"kernels/runtime/expand.h\"\n"),
                                    "the steps between programs", settings_.notify);
    }
    return steps_program_.get();
  }

 private:
  [[nodiscard]] OpenClTarget target() const {
    return {.is_gpu = is_gpu(id()),
            .local_memory_bytes = device_info<cl_ulong>(id(), CL_DEVICE_LOCAL_MEM_SIZE),
            .vector_ints = device_info<cl_uint>(id(), CL_DEVICE_NATIVE_VECTOR_WIDTH_INT),
            .wave_threads = wave_threads()};
  }

  // Only AMD has waves of 64, and only its drivers answer this.
  [[nodiscard]] std::size_t wave_threads() const {
    constexpr cl_device_info wavefront_width_amd = 0x4043;
    const bool answers = text_info(cl().GetDeviceInfo, id(), cl_uint{CL_DEVICE_EXTENSIONS})
                             .find("cl_amd_device_attribute_query") != std::string::npos;
    return answers && is_gpu(id()) && device_info<cl_uint>(id(), wavefront_width_amd) == 64 ? 64
                                                                                            : 32;
  }

  // Intel counts each vector engine as a compute unit, and the others each multiprocessor.
  [[nodiscard]] GpuSize gpu_size() const {
    constexpr cl_uint intel = 0x8086;
    return {.compute_units = compute_units(),
            .lanes_in_each = device_info<cl_uint>(id(), CL_DEVICE_VENDOR_ID) == intel ? 8U : 64U,
            .megahertz = device_info<cl_uint>(id(), CL_DEVICE_MAX_CLOCK_FREQUENCY)};
  }

  [[nodiscard]] std::size_t compute_units() const {
    return device_info<cl_uint>(id(), CL_DEVICE_MAX_COMPUTE_UNITS);
  }

  // Asked once, as traits() may be called outside the watch over the driver.
  [[nodiscard]] GroupLimits limits() const {
    const OpenClTarget facts = target();
    const std::size_t groups =
        facts.is_gpu ? std::max<std::size_t>(4 * gpu_size().lanes_in_each / facts.wave_threads, 1)
                     : 1;
    return {codegen::Platform::opencl,
            facts.wave_threads,
            facts.local_memory_bytes,
            compute_units(),
            groups,
            facts.is_gpu};
  }

  DeviceSettings settings_;
  GroupLimits limits_ = limits();
  std::map<std::string, Owned<cl_program>> programs_;  // by source
  std::mutex steps_mutex_;
  Owned<cl_program> steps_program_;
};

FoundDevice describe(cl_device_id device, const std::string& name,
                     cl_command_queue callers_queue = nullptr) {
  const DeviceInfo info{.name = name,
                        .available = true,
                        .description = description_of(device),
                        .variants = variants_on(is_gpu(device)),
                        .is_gpu = is_gpu(device)};
  if (is_fpga(device)) {
    return FoundDevice::missing(info.name,
                                info.description + " takes only images; use fpga or fpga-emu");
  }
  return {info, [device, callers_queue](const DeviceSettings& settings) {
            return std::make_unique<OpenClDevice>(device, callers_queue, settings);
          }};
}

std::vector<FoundDevice> describe_all() {
  std::vector<FoundDevice> found;
  for (cl_device_id device : all_devices())
    found.push_back(describe(device, fmt::format("opencl:{}", found.size())));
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

std::vector<pairbatch::FoundDevice> pairbatch::find_opencl_device_of(void* callers_queue) {
  auto* const queue = static_cast<cl_command_queue>(callers_queue);
  return {
      opencl::describe(opencl::queue_info<cl_device_id>(queue, CL_QUEUE_DEVICE), "opencl", queue)};
}
