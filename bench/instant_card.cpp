#include "bench/instant_card.hpp"

#include "host/devices/common/host_buffer.hpp"
#include "host/devices/common/watched_device.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "host/runtime/names.hpp"
#include "kernels/compiler/packing.hpp"

namespace pairbatch::bench {
namespace {

constexpr GroupLimits h100 = {codegen::Platform::cuda, 32, 227UL * 1024, 132, 8, /*is_gpu=*/true};
constexpr std::size_t resident_warps = 16;  // of a multiprocessor, at 128 registers a thread

struct InstantKernel final : Kernel {
  using Kernel::Kernel;

  std::unique_ptr<Kernel> on_cpu;
  double latency = 0;
};

class InstantQueue final : public Queue {
 public:
  InstantQueue(Tape& tape, std::unique_ptr<Queue> on_cpu)
      : tape_(tape), on_cpu_(std::move(on_cpu)) {}

  void upload(Buffer& /*buffer*/, std::size_t /*bytes*/) override { ++tape_.other_commands; }

  void download(Buffer& buffer, std::size_t bytes) override {
    ++tape_.other_commands;
    if (tape_.is_recording)
      tape_.downloads.push_back(copy_of(buffer.host().first(bytes - PB_SEAL_BYTES)));
    else if (!tape_.downloads.empty())
      copy_into(buffer.host(), tape_.downloads.at(tape_.played++));
  }

  void gather(const Gather& gather) override {
    ++tape_.other_commands;
    if (tape_.is_recording) on_cpu_->gather(gather);
    pb_seal_gather(gather.step, gather.from->host().data(),
                   reinterpret_cast<const pb_u32*>(gather.indices->host().data()),
                   gather.sealed->host().data());
  }

  // The last row writes the seal.
  void expand(const pb_expansion& step, Buffer& messages, Buffer& uniform) override {
    ++tape_.other_commands;
    for (pb_u64 row = tape_.is_recording ? 0 : step.count - 1; row < step.count; ++row)
      pb_expand_row(&step, messages.host().data(), uniform.host().data(), row);
  }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    const auto& loaded = static_cast<const InstantKernel&>(kernel);
    tape_.launches.push_back({count, kernel.shape.lanes, loaded.latency});
    if (tape_.is_recording) {
      on_cpu_->launch(*loaded.on_cpu, records, results, count);
      on_cpu_->wait();
    }
    std::copy_n(&records.host()[count * kernel.record_bytes], PB_SEAL_BYTES,
                &results.host()[count * kernel.result_bytes]);
  }

  void wait() override { ++tape_.waits; }

 private:
  Tape& tape_;
  std::unique_ptr<Queue> on_cpu_;
};

class InstantCard final : public Device {
 public:
  explicit InstantCard(std::shared_ptr<Tape> tape) : tape_(std::move(tape)) {}

  [[nodiscard]] DeviceTraits traits() const override { return {.expands = true, .groups = h100}; }

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    auto kernel = std::make_unique<InstantKernel>(
        program, variant, GroupShape{.lanes = h100.wave_threads / program.width});
    kernel->wave = h100.compute_units * resident_warps * kernel->shape.lanes;
    kernel->preferred_batch = 2 * kernel->wave;
    kernel->latency = latency_of(program);
    if (!tape_->is_recording) return kernel;
    program::Program in_sequence = program;
    in_sequence.width = 1;
    kernel->on_cpu = cpu_->load(field, in_sequence, variants_for(found_.info, field).front());
    return kernel;
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes, Memory memory) override {
    return std::make_unique<HostBuffer>(bytes, memory);
  }
  std::unique_ptr<Queue> make_queue() override {
    return std::make_unique<InstantQueue>(*tape_, cpu_->make_queue());
  }

 private:
  std::shared_ptr<Tape> tape_;
  FoundDevice found_ = device_named("cpu");
  std::unique_ptr<Device> cpu_ = found_.open({.threads = available_cores()});
};

}  // namespace

std::shared_ptr<Device> open_instant_card(const std::shared_ptr<Tape>& tape) {
  const FoundDevice card = {
      .open = [tape](const DeviceSettings&) { return std::make_unique<InstantCard>(tape); }};
  return find_watched("instant", [card] { return std::vector{card}; }).front().open({});
}

}  // namespace pairbatch::bench
