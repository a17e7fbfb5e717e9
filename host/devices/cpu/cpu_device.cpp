#include "host/devices/cpu/cpu_device.hpp"

#include <array>
#include <cstring>
#include <fstream>

#include "host/devices/common/host_buffer.hpp"
#include "host/devices/common/launch_sizes.hpp"
#include "host/devices/cpu/cpu_kernels.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "kernels/codegen/bytecode.hpp"

namespace pairbatch {
namespace {

struct CpuKernel final : Kernel {
  CpuKernel(const program::Program& program, const CompiledKernel& compiled)
      : Kernel(program, compiled.variant, compiled.shape),
        entry(compiled.entry),
        table(program::encode(program)) {}

  KernelEntry entry;
  program::Bytecode table;
};

// Each thread keeps one workspace for all its groups, so that it stays in that core's cache.
void* thread_workspace(std::size_t bytes, Secrecy secrecy) {
  struct alignas(64) CacheLine {
    std::array<std::uint8_t, 64> bytes;
  };
  thread_local Storage<CacheLine> plain;
  thread_local Storage<CacheLine> secret(Secrecy::secret);
  Storage<CacheLine>& lines = secrecy == Secrecy::secret ? secret : plain;
  if (lines.size() * sizeof(CacheLine) < bytes) lines.resize(bytes / sizeof(CacheLine) + 1);
  return lines.data();
}

class CpuQueue final : public HostQueue {
 public:
  explicit CpuQueue(ThreadPool& pool) : pool_(pool) {}
  ~CpuQueue() override { pool_.finish(job_); }

  void wait() override { pool_.finish(job_); }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    wait();
    // A small launch is spread over the threads, where an engine can skip unused lanes.
    const GroupShape& shape = kernel.shape;
    const std::size_t waves = (count + kernel.wave - 1) / kernel.wave;
    const std::size_t stride = std::min(shape.lanes, waves * shape.lane_step);
    const auto run_group = [&kernel = static_cast<const CpuKernel&>(kernel),
                            from = records.host().data(), to = results.host().data(), count,
                            stride](std::size_t group) {
      const std::size_t first = group * stride;
      const std::size_t lanes = std::min(stride, count - first);
      void* const workspace = thread_workspace(kernel.workspace_bytes(lanes), kernel.secrecy);
      kernel.entry(kernel.table.data(), from + first * kernel.record_bytes,
                   to + first * kernel.result_bytes, static_cast<std::uint32_t>(lanes), workspace);
      if (kernel.secrecy == Secrecy::secret)
        explicit_bzero(workspace, kernel.workspace_bytes(lanes));
    };
    job_ = {run_group, (count + stride - 1) / stride};
    pool_.start(job_);
  }

 private:
  ThreadPool& pool_;
  ThreadPool::Job job_;
};

class CpuDevice final : public Device {
 public:
  CpuDevice(const DeviceSettings& settings, FindCpuKernel find_kernel)
      : find_kernel_(std::move(find_kernel)),
        threads_(settings.threads),
        notify_(settings.notify),
        pool_(threads_) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    auto kernel = std::make_unique<CpuKernel>(
        program, find_kernel_({variant_named(codegen::Platform::cpu, variant), field}, notify_));
    kernel->wave = threads_ * kernel->shape.lane_step;
    kernel->preferred_batch = cpu_batch(field, program, kernel->shape, threads_);
    return kernel;
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return std::make_unique<HostBuffer>(bytes);
  }

  std::unique_ptr<Buffer> allocate_secret(std::size_t bytes) override {
    return std::make_unique<HostBuffer>(bytes, Secrecy::secret);
  }

  std::unique_ptr<Queue> make_queue() override { return std::make_unique<CpuQueue>(pool_); }

  // A second launch keeps the other threads busy while the first is gathered and scattered.
  [[nodiscard]] std::size_t useful_queues() const override { return threads_ == 1 ? 1 : 2; }
  [[nodiscard]] bool has_driver() const override { return false; }

 private:
  FindCpuKernel find_kernel_;
  std::size_t threads_;
  Notify notify_;
  ThreadPool pool_;
};

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const std::size_t separator = line.find(": ");
    if (line.starts_with("model name") && separator != std::string::npos) {
      return line.substr(separator + 2);
    }
  }
  return "CPU";
}

}  // namespace

std::unique_ptr<Device> open_cpu(const DeviceSettings& settings, FindCpuKernel find_kernel) {
  return std::make_unique<CpuDevice>(settings, std::move(find_kernel));
}

std::vector<FoundDevice> find_cpu_devices() {
  return {{.info = {.name = "cpu",
                    .available = true,
                    .description = processor_name(),
                    .variants = runnable_variants()},
           .open = [](const DeviceSettings& settings) { return open_cpu(settings, cpu_kernel); }}};
}

}  // namespace pairbatch
