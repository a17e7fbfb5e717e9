#include "host/devices/cpu_device.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <fstream>

#include "host/devices/host_buffer.hpp"
#include "host/devices/own_kernels.hpp"
#include "host/devices/thread_pool.hpp"
#include "kernels/program/cost.hpp"
#include "kernels/program/table.hpp"

namespace pairbatch {
namespace {

struct CpuKernel final : Kernel {
  CpuKernel(const program::Program& program, const CompiledKernel& compiled)
      : Kernel(program, compiled.variant, compiled.shape),
        entry(compiled.entry),
        table(program::encode(program)) {}

  KernelEntry entry;
  program::Table table;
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
  CpuDevice(KernelList kernels, const DeviceSettings& settings)
      : kernels_(kernels), threads_(settings.threads), notify_(settings.notify), pool_(threads_) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    const std::vector<const CompiledKernel*> built_in = find_kernels(kernels_, variant, field);
    auto kernel = std::make_unique<CpuKernel>(
        program,
        built_in.empty() ? own_cpu_kernel(kernels_, field, variant, notify_) : *built_in[0]);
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
  KernelList kernels_;
  std::size_t threads_;
  Notify notify_;
  ThreadPool pool_;
};

// The variants of kernels/CMakeLists.txt that this processor can run, the fastest first.
std::vector<std::string> runnable_variants() {
  std::vector<std::string> variants;
#if defined(__x86_64__)
  const bool avx2 = __builtin_cpu_supports("avx2") != 0;
  const bool avx512 =
      __builtin_cpu_supports("avx512f") != 0 && __builtin_cpu_supports("avx512bw") != 0;
  const bool clmul = __builtin_cpu_supports("pclmul") != 0 && __builtin_cpu_supports("ssse3") != 0;
  const bool wide_clmul = clmul && __builtin_cpu_supports("vpclmulqdq") != 0;
  const bool permutes =
      __builtin_cpu_supports("avx512vbmi") != 0 && __builtin_cpu_supports("gfni") != 0;
  if (wide_clmul && avx512 && permutes) variants.emplace_back("clmul-avx512");
  if (wide_clmul && avx2) variants.emplace_back("clmul-avx2");
  if (clmul) variants.emplace_back("clmul-sse");
  if (avx512) variants.emplace_back("bitsliced-avx512");
  if (avx2) variants.emplace_back("bitsliced-avx2");
#endif
  variants.emplace_back("bitsliced-portable");
#if defined(__x86_64__)
  const bool ifma =
      __builtin_cpu_supports("avx512ifma") != 0 && __builtin_cpu_supports("avx512dq") != 0;
  if (avx512 && ifma) variants.emplace_back("montgomery-ifma");
  if (avx512) variants.emplace_back("montgomery-avx512");
  if (avx2) variants.emplace_back("montgomery-avx2");
#endif
  variants.emplace_back("montgomery-portable");
#if defined(__x86_64__)
  if (avx512) variants.emplace_back("digitwise-avx512");
  if (avx2) variants.emplace_back("digitwise-avx2");
#endif
  variants.emplace_back("digitwise-portable");
  return variants;
}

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

// The time of a product grows a little less than the square of the size. An odd digit's bits, and a
// prime's, weigh about three times as much as clmul's.
double work_of(const Field& field, const program::Program& program) {
  return static_cast<double>(cost_of(program).products + 1) *
         std::pow(field.bits() * (field.characteristic() == 2 ? 1 : 3), 1.7);
}

std::size_t cpu_batch(const Field& field, const program::Program& program, const GroupShape& shape,
                      std::size_t cores) {
  const double work = work_of(field, program);
  const auto per_core = static_cast<std::size_t>(std::clamp(2e10 / work, 16.0, 8192.0));
  return cores * shape.groups(per_core) * shape.lanes;
}

std::unique_ptr<Device> open_cpu(KernelList kernels, const DeviceSettings& settings) {
  return std::make_unique<CpuDevice>(kernels, settings);
}

std::vector<FoundDevice> find_cpu_devices() {
  return {
      {.info = {.name = "cpu",
                .available = true,
                .description = processor_name(),
                .variants = runnable_variants()},
       .open = [](const DeviceSettings& settings) { return open_cpu(cpu_kernels(), settings); }}};
}

}  // namespace pairbatch
