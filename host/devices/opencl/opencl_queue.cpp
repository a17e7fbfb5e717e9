#include "host/devices/opencl/opencl_queue.hpp"

#include <optional>
#include <utility>

#include "kernels/codegen/bytecode.hpp"

namespace pairbatch::opencl {
namespace {

Owned<cl_command_queue> new_queue(cl_context context, cl_device_id device) {
  return create("create a queue", cl().CreateCommandQueue, context, device,
                cl_command_queue_properties{0});
}

class OpenClBuffer final : public Buffer {
 public:
  OpenClBuffer(Housekeeping owner, std::size_t bytes)
      : on_device_(owner, bytes), on_host_(owner, bytes) {}

  std::span<std::uint8_t> host() override { return on_host_.bytes(); }
  static cl_mem on_device(Buffer& buffer) {
    return static_cast<OpenClBuffer&>(buffer).on_device_.get();
  }

 private:
  DeviceMemory on_device_;
  PinnedMemory on_host_;
};

class OpenClQueue final : public Queue {
 public:
  OpenClQueue(Housekeeping owner, cl_device_id device)
      : owner_(owner), queue_(new_queue(owner.context, device)) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): cl() cannot fail once it has made a queue.
  ~OpenClQueue() override { cl().Finish(queue_.get()); }

  void upload(Buffer& buffer, std::size_t bytes) override {
    start("start a copy", cl().EnqueueWriteBuffer, OpenClBuffer::on_device(buffer),
          cl_bool{CL_FALSE}, 0U, bytes, buffer.host().data());
  }

  void download(Buffer& buffer, std::size_t bytes) override {
    start("start a copy", cl().EnqueueReadBuffer, OpenClBuffer::on_device(buffer),
          cl_bool{CL_FALSE}, 0U, bytes, buffer.host().data());
    check(cl().Flush(queue_.get()), "start its queue");
  }

  void copy(Place from, Place to, std::size_t bytes) override {
    start("start a copy", cl().EnqueueCopyBuffer, OpenClBuffer::on_device(from.buffer),
          OpenClBuffer::on_device(to.buffer), from.offset, to.offset, bytes);
  }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    const auto& loaded = static_cast<const OpenClKernel&>(kernel);
    if (kernel.workspace_bytes(count) > (workspace_ ? workspace_->size() : 0)) {
      workspace_.emplace(owner_, kernel.workspace_bytes(count), kernel.secrecy);
    }
    const std::lock_guard lock(loaded.arguments_mutex);
    cl_uint position = 0;
    const auto pass = [&](std::size_t size, const void* value) {
      check(cl().SetKernelArg(loaded.function.get(), position++, size, value), "pass an argument");
    };
    const auto pass_buffer = [&](cl_mem buffer) { pass(sizeof(cl_mem), &buffer); };
    const auto lanes = static_cast<cl_uint>(count);
    pass_buffer(loaded.table->get());
    pass_buffer(OpenClBuffer::on_device(records));
    pass_buffer(OpenClBuffer::on_device(results));
    pass(sizeof(lanes), &lanes);
    if (!loaded.is_task) {
      pass_buffer(workspace_ ? workspace_->get() : nullptr);
      pass(std::max(kernel.local_bytes(), sizeof(cl_ulong)), nullptr);  // a size of 0 is refused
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
  // Makes one of the Enqueue calls, and keeps its event.
  template <class Function, class... Arguments>
  void start(std::string_view doing, Function function, Arguments... arguments) {
    cl_event event = nullptr;
    check(function(queue_.get(), arguments..., 0, nullptr, &event), doing);
    started_.emplace_back(event);
  }

  Housekeeping owner_;
  Owned<cl_command_queue> queue_;
  std::vector<Owned<cl_event>> started_;
  std::optional<DeviceMemory> workspace_;
};

}  // namespace

void OpenClKernel::bind(Housekeeping owner, cl_program built, const char* name,
                        const program::Program& program) {
  const program::Bytecode words = program::encode(program);
  function = create("create a kernel", cl().CreateKernel, built, name);
  table = std::make_unique<DeviceMemory>(owner, std::span(words).size_bytes(), secrecy);
  check(cl().EnqueueWriteBuffer(owner.queue, table->get(), CL_TRUE, 0, table->size(), words.data(),
                                0, nullptr, nullptr),
        "hold a program");
  check(cl().Finish(owner.queue), "hold a program");
}

DeviceWithContext::DeviceWithContext(cl_device_id device)
    : device_(device),
      context_(
          create("create a context", cl().CreateContext, nullptr, 1U, &device, nullptr, nullptr)),
      queue_(new_queue(context(), device)) {}

std::unique_ptr<Buffer> DeviceWithContext::allocate(std::size_t bytes) {
  return std::make_unique<OpenClBuffer>(housekeeping(), bytes);
}

std::unique_ptr<Queue> DeviceWithContext::make_queue() {
  return std::make_unique<OpenClQueue>(housekeeping(), device_);
}

std::string DeviceWithContext::output_of(cl_kernel task, std::size_t bytes) {
  OpenClBuffer buffer(housekeeping(), bytes);
  OpenClQueue queue(housekeeping(), device_);
  cl_mem argument = OpenClBuffer::on_device(buffer);
  check(cl().SetKernelArg(task, 0, sizeof(cl_mem), &argument), "pass an argument");
  queue.enqueue(task, 1, 1);
  queue.download(buffer, bytes);
  queue.wait();
  return {buffer.host().begin(), buffer.host().end()};
}

}  // namespace pairbatch::opencl
