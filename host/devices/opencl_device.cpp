// The opencl devices: every device of every platform, numbered in the loader's order.

#include <map>
#include <mutex>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/cpu_device.hpp"
#include "host/devices/opencl_compiler.hpp"
#include "kernels/program/table.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch::opencl {
namespace {

Owned<cl_mem> allocate_on_device(cl_context context, std::size_t bytes) {
  return create(fmt::format("allocate {} bytes", bytes), cl().CreateBuffer, context,
                cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr);
}

bool is_gpu(cl_device_id device) {
  const auto type = device_info<cl_device_type>(device, CL_DEVICE_TYPE);
  return (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0;
}

struct OpenClKernel final : Kernel {
  using Kernel::Kernel;

  Owned<cl_kernel> function;
  Owned<cl_mem> table;
  mutable std::mutex arguments_mutex;  // they belong to the function until it is enqueued
};

class OpenClBuffer final : public Buffer {
 public:
  OpenClBuffer(cl_context context, std::size_t bytes)
      : on_device_(allocate_on_device(context, bytes)), mirror_(bytes) {}

  std::span<std::uint8_t> host() override { return mirror_; }
  static cl_mem on_device(Buffer& buffer) {
    return static_cast<OpenClBuffer&>(buffer).on_device_.get();
  }

 private:
  Owned<cl_mem> on_device_;
  std::vector<std::uint8_t> mirror_;
};

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(cl_context context, cl_device_id device)
      : context_(context),
        queue_(create("create a queue", cl().CreateCommandQueue, context, device,
                      cl_command_queue_properties{0})) {}
  ~OpenClQueue() override { cl().Finish(queue_.get()); }

  void upload(Buffer& buffer, std::size_t bytes) override {
    check(cl().EnqueueWriteBuffer(queue_.get(), OpenClBuffer::on_device(buffer), CL_FALSE, 0, bytes,
                                  buffer.host().data(), 0, nullptr, nullptr),
          "start a copy");
  }

  void download(Buffer& buffer, std::size_t bytes) override {
    check(cl().EnqueueReadBuffer(queue_.get(), OpenClBuffer::on_device(buffer), CL_FALSE, 0, bytes,
                                 buffer.host().data(), 0, nullptr, nullptr),
          "start a copy");
    check(cl().Flush(queue_.get()), "start its queue");
  }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    const auto& loaded = static_cast<const OpenClKernel&>(kernel);
    if (kernel.workspace_bytes(count) > workspace_bytes_) {
      workspace_ = allocate_on_device(context_, kernel.workspace_bytes(count));
      workspace_bytes_ = kernel.workspace_bytes(count);
    }
    const std::lock_guard lock(loaded.arguments_mutex);
    cl_uint position = 0;
    const auto pass = [&](std::size_t size, const void* value) {
      check(cl().SetKernelArg(loaded.function.get(), position++, size, value), "pass an argument");
    };
    const auto pass_buffer = [&](cl_mem buffer) { pass(sizeof(cl_mem), &buffer); };
    const auto lanes = static_cast<cl_uint>(count);
    pass_buffer(loaded.table.get());
    pass_buffer(OpenClBuffer::on_device(records));
    pass_buffer(OpenClBuffer::on_device(results));
    pass(sizeof(lanes), &lanes);
    pass_buffer(workspace_.get());
    pass(std::max(kernel.local_bytes(), sizeof(cl_ulong)), nullptr);  // a size of 0 is refused

    const std::size_t threads = kernel.shape.groups(count) * kernel.shape.threads;
    check(cl().EnqueueNDRangeKernel(queue_.get(), loaded.function.get(), 1, nullptr, &threads,
                                    &kernel.shape.threads, 0, nullptr, nullptr),
          "launch a kernel");
  }

  void wait() override { check(cl().Finish(queue_.get()), "finish a launch"); }

 private:
  cl_context context_;
  Owned<cl_command_queue> queue_;
  Owned<cl_mem> workspace_;
  std::size_t workspace_bytes_ = 0;
};

class OpenClDevice final : public Device {
 public:
  OpenClDevice(cl_device_id device, DeviceSettings settings)
      : device_(device),
        settings_(std::move(settings)),
        context_(create("create a context", cl().CreateContext, nullptr, 1U, &device, nullptr,
                        nullptr)) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    const Plan plan = variant == "bitsliced" ? bitsliced_plan(field, program)
                                             : cooperative_plan(field, program.main().registers);
    Owned<cl_program>& built = programs_[plan.source];
    if (!built) {
      built = build(context_.get(), device_, plan.source,
                    fmt::format("{} GF({}^{})", variant, field.characteristic(), field.degree()),
                    settings_.notify);
    }
    program::Table table = program::encode(program);
    auto kernel = std::make_unique<OpenClKernel>(program, variant, plan.shape);
    kernel->preferred_batch = plan.batch;
    kernel->wave = is_gpu(device_) ? plan.batch / 2 : compute_units() * plan.shape.lanes;
    kernel->function = create("create a kernel", cl().CreateKernel, built.get(), "pb_kernel");
    kernel->table = create("hold a program", cl().CreateBuffer, context_.get(),
                           cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR},
                           std::span(table).size_bytes(), table.data());
    return kernel;
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return std::make_unique<OpenClBuffer>(context_.get(), bytes);
  }

  std::unique_ptr<Queue> make_queue() override {
    return std::make_unique<OpenClQueue>(context_.get(), device_);
  }

 private:
  struct Plan {
    std::string source;
    GroupShape shape;
    std::size_t batch;
  };

  // The word matches the hardware's vector, since drivers do not vectorise across work-items.
  [[nodiscard]] Plan bitsliced_plan(const Field& field, const program::Program& program) const {
    const auto integers = device_info<cl_uint>(device_, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT);
    const std::size_t vector_bytes = integers >= 16 ? 64 : integers >= 8 ? 32 : 16;
    const GroupShape shape = sliced::bitsliced_shape(field, vector_bytes);
    return {fmt::format("#define PB_VECTOR_BYTES {}\n{}", vector_bytes,
                        sliced::bitsliced_source(field)),
            shape, cpu_batch(field, program, shape, compute_units())};
  }

  [[nodiscard]] Plan cooperative_plan(const Field& field, std::size_t registers) const {
    const bool fits = sliced::cooperative_shape(field, true).local_bytes(registers) <=
                      device_info<cl_ulong>(device_, CL_DEVICE_LOCAL_MEM_SIZE);
    const GroupShape shape = sliced::cooperative_shape(field, fits);
    const std::size_t groups_in_a_unit = is_gpu(device_) ? 16 : 2;
    return {sliced::cooperative_source(field, fits), shape,
            compute_units() * groups_in_a_unit * shape.lanes};
  }

  [[nodiscard]] std::size_t compute_units() const {
    return device_info<cl_uint>(device_, CL_DEVICE_MAX_COMPUTE_UNITS);
  }

  cl_device_id device_;
  DeviceSettings settings_;
  Owned<cl_context> context_;
  std::map<std::string, Owned<cl_program>> programs_;  // by source
};

// Makes one of the Get...IDs calls. A platform that cannot answer has nothing to offer.
template <class Id, class Function, class... Arguments>
std::vector<Id> list(Function function, Arguments... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  check(function(arguments..., count, ids.data(), nullptr), "list its devices");
  return ids;
}

FoundDevice describe(cl_platform_id platform, cl_device_id device, std::size_t number) {
  DeviceInfo info{.name = fmt::format("opencl:{}", number),
                  .available = true,
                  .description = fmt::format(
                      "{} ({})", text_info(cl().GetDeviceInfo, device, cl_uint{CL_DEVICE_NAME}),
                      text_info(cl().GetPlatformInfo, platform, cl_uint{CL_PLATFORM_NAME})),
                  .variants = {"cooperative"}};
  if (!is_gpu(device)) info.variants.insert(info.variants.begin(), "bitsliced");
  return {info, is_gpu(device), [device](const DeviceSettings& settings) {
            return std::make_unique<OpenClDevice>(device, settings);
          }};
}

std::vector<FoundDevice> describe_all() {
  std::vector<FoundDevice> found;
  for (cl_platform_id platform : list<cl_platform_id>(cl().GetPlatformIDs)) {
    for (cl_device_id device :
         list<cl_device_id>(cl().GetDeviceIDs, platform, cl_device_type{CL_DEVICE_TYPE_ALL})) {
      found.push_back(describe(platform, device, found.size()));
    }
  }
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
