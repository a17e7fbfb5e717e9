#include "host/devices/opencl/opencl_queue.hpp"

#include <optional>
#include <utility>

#include "host/devices/common/host_buffer.hpp"
#include "host/support/require.hpp"
#include "kernels/codegen/bytecode.hpp"

namespace pairbatch::opencl {
namespace {

Owned<cl_command_queue> new_queue(cl_context context, cl_device_id device) {
  return create("create a queue", cl().CreateCommandQueue, context, device,
                cl_command_queue_properties{0});
}

class OpenClBuffer final : public Buffer {
 public:
  OpenClBuffer(Housekeeping owner, std::size_t bytes, bool is_mirrored) : on_device_(owner, bytes) {
    if (is_mirrored) on_host_.emplace(owner, bytes);
  }

  std::span<std::uint8_t> host() override {
    return on_host_ ? on_host_->bytes() : std::span<std::uint8_t>();
  }
  void* address() override { return on_device_.get(); }
  [[nodiscard]] std::size_t size() const { return on_device_.size(); }

 private:
  DeviceMemory on_device_;
  std::optional<PinnedMemory> on_host_;
};

cl_mem memory_of(Buffer& buffer) { return static_cast<cl_mem>(buffer.address()); }

Owned<cl_context> context_for(cl_device_id device, cl_command_queue callers_queue) {
  if (callers_queue == nullptr)
    return create("create a context", cl().CreateContext, nullptr, 1U, &device, nullptr, nullptr);
  auto* const context = queue_info<cl_context>(callers_queue, CL_QUEUE_CONTEXT);
  check(cl().RetainContext(context), "share your context");
  return Owned<cl_context>(context);
}

// Sets a kernel's arguments, in order.
class Arguments {
 public:
  explicit Arguments(cl_kernel function) : function_(function) {}

  void pass(std::size_t size, const void* value) {
    check(cl().SetKernelArg(function_, position_++, size, value), "pass an argument");
  }
  void pass(cl_mem buffer) { pass(sizeof(cl_mem), static_cast<const void*>(&buffer)); }
  void pass(Buffer& buffer) { pass(memory_of(buffer)); }

 private:
  cl_kernel function_;
  cl_uint position_ = 0;
};

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(DeviceWithContext& device, Housekeeping owner, cl_device_id id)
      : device_(device), owner_(owner), queue_(new_queue(owner.context, id)) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): cl() cannot fail once it has made a queue.
  ~OpenClQueue() override { cl().Finish(queue_.get()); }

  void upload(Buffer& buffer, std::size_t bytes) override {
    start("start a copy", cl().EnqueueWriteBuffer, memory_of(buffer), cl_bool{CL_FALSE}, 0U, bytes,
          buffer.host().data());
  }

  void download(Buffer& buffer, std::size_t bytes) override {
    start("start a copy", cl().EnqueueReadBuffer, memory_of(buffer), cl_bool{CL_FALSE}, 0U, bytes,
          buffer.host().data());
    check(cl().Flush(queue_.get()), "start its queue");
  }

  void gather(const Gather& gather) override {
    if (device_.steps_program() == nullptr) return gather_through_host(gather);
    run_step(gatherer_, "pb_gather_kernel", gather.step,
             {gather.from, gather.indices, gather.to, gather.sealed},
             gather.step.count * pb_pieces_in_a_row(gather.step));
  }

  void expand(const pb_expansion& step, Buffer& messages, Buffer& uniform) override {
    run_step(expander_, "pb_expand_kernel", step, {&messages, &uniform}, step.count);
  }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    const auto& loaded = static_cast<const OpenClKernel&>(kernel);
    if (kernel.workspace_bytes(count) > (workspace_ ? workspace_->size() : 0)) {
      workspace_.emplace(owner_, kernel.workspace_bytes(count), kernel.secrecy);
    }
    const std::lock_guard lock(loaded.arguments_mutex);
    Arguments arguments(loaded.function.get());
    const auto lanes = static_cast<cl_uint>(count);
    arguments.pass(loaded.table->get());
    arguments.pass(records);
    arguments.pass(results);
    arguments.pass(sizeof(lanes), &lanes);
    if (!loaded.is_task) {
      arguments.pass(workspace_ ? workspace_->get() : nullptr);
      arguments.pass(std::max(kernel.local_bytes(), sizeof(cl_ulong)), nullptr);  // 0 is refused
    }
    enqueue(loaded.function.get(), loaded.is_task ? 1 : kernel.shape.groups(count),
            kernel.shape.threads);
  }

  void enqueue(cl_kernel function, std::size_t groups, std::size_t group_threads) {
    const std::size_t threads = groups * group_threads;
    start("launch a kernel", cl().EnqueueNDRangeKernel, function, 1U, nullptr, &threads,
          &group_threads);
  }

  // clFinish may succeed after a command has died, leaving an earlier launch's results in place.
  // Only the command's event tells.
  void wait() override {
    check(cl().Finish(queue_.get()), "finish a launch");
    for (const Owned<cl_event>& started : std::exchange(started_, {})) {
      cl_event event = started.get();
      check(cl().WaitForEvents(1, &event), "finish a launch");
    }
  }

 private:
  template <class Step>
  void run_step(Owned<cl_kernel>& function, const char* name, const Step& step,
                std::initializer_list<Buffer*> buffers, std::size_t threads) {
    if (!function)
      function = create("create a kernel", cl().CreateKernel, device_.steps_program(), name);
    Arguments arguments(function.get());
    arguments.pass(sizeof(step), &step);
    for (Buffer* buffer : buffers) arguments.pass(*buffer);
    constexpr std::size_t group_threads = 64;
    enqueue(function.get(), (threads + group_threads - 1) / group_threads, group_threads);
  }

  void gather_through_host(const Gather& gather) {
    const auto copy_of = [&](Buffer& buffer) {
      HostBuffer copy(static_cast<OpenClBuffer&>(buffer).size(), Memory::mirrored);
      start("start a copy", cl().EnqueueReadBuffer, memory_of(buffer), cl_bool{CL_TRUE}, 0U,
            copy.host().size(), copy.host().data());
      return copy;
    };
    HostBuffer from = copy_of(*gather.from);
    HostBuffer indices = copy_of(*gather.indices);
    HostBuffer to = copy_of(*gather.to);
    gather_on_host({gather.step, &from, &indices}, 0, gather.step.count, to.host().data());
    pb_seal_gather(gather.step, from.host().data(),
                   reinterpret_cast<const pb_u32*>(indices.host().data()), to.host().data());
    start("start a copy", cl().EnqueueWriteBuffer, memory_of(*gather.to), cl_bool{CL_TRUE}, 0U,
          to.host().size(), to.host().data());
  }

  // Makes one of the Enqueue calls, and keeps its event.
  template <class Function, class... Arguments>
  void start(std::string_view doing, Function function, Arguments... arguments) {
    cl_event event = nullptr;
    check(function(queue_.get(), arguments..., 0, nullptr, &event), doing);
    started_.emplace_back(event);
  }

  DeviceWithContext& device_;
  Housekeeping owner_;
  Owned<cl_command_queue> queue_;
  std::vector<Owned<cl_event>> started_;
  std::optional<DeviceMemory> workspace_;
  Owned<cl_kernel> gatherer_;
  Owned<cl_kernel> expander_;
};

}  // namespace

void OpenClKernel::bind(Housekeeping owner, cl_program built, const char* name,
                        const program::Program& program) {
  const program::Bytecode words = program::encode(program, program::Seal::passed);
  function = create("create a kernel", cl().CreateKernel, built, name);
  table = std::make_unique<DeviceMemory>(owner, std::span(words).size_bytes(), secrecy);
  check(cl().EnqueueWriteBuffer(owner.queue, table->get(), CL_TRUE, 0, table->size(), words.data(),
                                0, nullptr, nullptr),
        "hold a program");
  check(cl().Finish(owner.queue), "hold a program");
}

DeviceWithContext::DeviceWithContext(cl_device_id device, cl_command_queue callers_queue)
    : device_(device),
      context_(context_for(device, callers_queue)),
      queue_(new_queue(context(), device)) {
  if (callers_queue == nullptr) return;
  check(cl().RetainCommandQueue(callers_queue), "share your queue");
  callers_queue_.reset(callers_queue);
}

std::unique_ptr<Buffer> DeviceWithContext::borrow(const void* memory, std::size_t bytes) {
  if (!callers_queue_) return Device::borrow(memory, bytes);
  auto* const buffer = static_cast<cl_mem>(const_cast<void*>(memory));
  constexpr std::string_view doing = "describe your buffer";
  require(info<cl_context>(cl().GetMemObjectInfo, buffer, CL_MEM_CONTEXT, doing) == context(),
          "every buffer must be in the context of the OpenCL queue");
  const auto size = info<std::size_t>(cl().GetMemObjectInfo, buffer, CL_MEM_SIZE, doing);
  require(size >= bytes, "a buffer has {} bytes, and its rows need {}", size, bytes);
  check(cl().Finish(callers_queue_.get()), "wait for your queue");
  return std::make_unique<BorrowedBuffer>(memory);
}

std::unique_ptr<Buffer> DeviceWithContext::allocate(std::size_t bytes, Memory memory) {
  return std::make_unique<OpenClBuffer>(housekeeping(), bytes, memory == Memory::mirrored);
}

std::unique_ptr<Queue> DeviceWithContext::make_queue() {
  return std::make_unique<OpenClQueue>(*this, housekeeping(), device_);
}

std::string DeviceWithContext::output_of(cl_kernel task, std::size_t bytes) {
  OpenClBuffer buffer(housekeeping(), bytes, /*is_mirrored=*/true);
  OpenClQueue queue(*this, housekeeping(), device_);
  Arguments(task).pass(buffer);
  queue.enqueue(task, 1, 1);
  queue.download(buffer, bytes);
  queue.wait();
  return {buffer.host().begin(), buffer.host().end()};
}

}  // namespace pairbatch::opencl
