// The fpga-sim device: the coprocessor's Verilog, cycle by cycle, in one process for each thread.

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <stdexcept>

#include <fmt/format.h>

#include "fpga-port/microcode/assembler.hpp"
#include "host/devices/common/host_buffer.hpp"
#include "host/devices/fpga/verilated_model.hpp"
#include "host/support/child_pool.hpp"
#include "host/support/programs.hpp"

namespace pairbatch::fpga {
namespace {

constexpr std::string_view engine_prefix = "serial-";

// rtl/testbench.cpp describes the conversation.
ChildPool cores_running(const MemoryFile& model, const std::vector<std::uint32_t>& microcode,
                        const program::Program& program, std::size_t count) {
  const auto* words = reinterpret_cast<const std::uint8_t*>(microcode.data());
  return {{"the simulator",
           {model.path(), std::to_string(microcode.size()), std::to_string(program.record_bytes),
            std::to_string(program.result_bytes)}},
          count,
          {words, words + std::span(microcode).size_bytes()}};
}

class SimulatedKernel final : public Kernel {
 public:
  SimulatedKernel(const program::Program& program, const std::string& variant, ChildPool cores)
      : Kernel(program, variant, {.lanes = 1, .threads = 1}), cores_(std::move(cores)) {
    wave = preferred_batch = cores_.size();
  }

  void run(std::span<const std::uint8_t> records, std::uint8_t* results, std::size_t count) const {
    const std::size_t answer_bytes = result_bytes + sizeof(cycles_);
    std::vector<std::uint8_t> answers(count * answer_bytes);
    const std::lock_guard lock(mutex_);
    cores_.ask(count, records.first(count * record_bytes), answers);
    for (std::size_t i = 0; i < count; ++i) {
      std::copy_n(&answers[i * answer_bytes], result_bytes, results + i * result_bytes);
    }
    // No instruction's time depends on data, so every record takes the same.
    std::memcpy(&cycles_, &answers[result_bytes], sizeof(cycles_));
  }

  [[nodiscard]] std::uint64_t cycles() const override {
    const std::lock_guard lock(mutex_);
    return cycles_;
  }

 private:
  mutable std::mutex mutex_;
  mutable ChildPool cores_;
  mutable std::uint64_t cycles_ = 0;
};

class SimulatedQueue final : public HostQueue {
 public:
  void wait() override {}

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    static_cast<const SimulatedKernel&>(kernel).run(records.host(), results.host().data(), count);
  }
};

class Simulator final : public Device {
 public:
  Simulator(std::string verilator, DeviceSettings settings)
      : verilator_(std::move(verilator)), settings_(std::move(settings)) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override try {
    const Core core(field, std::stoi(variant.substr(engine_prefix.size())));
    const std::vector<std::uint32_t> microcode = assemble(core, program);
    const std::string key = variant + field.name();
    const std::lock_guard lock(models_mutex_);
    if (!models_.contains(key)) {
      models_.emplace(key, verilated_model(verilator_, core, settings_.notify));
    }
    const MemoryFile& model = models_.at(key);
    return std::make_unique<SimulatedKernel>(
        program, variant, cores_running(model, microcode, program, settings_.threads));
  } catch (const std::length_error& error) {
    throw Error(ErrorCode::device_unavailable, error.what());
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes, Memory memory) override {
    return std::make_unique<HostBuffer>(bytes, memory);
  }

  std::unique_ptr<Queue> make_queue() override { return std::make_unique<SimulatedQueue>(); }

  [[nodiscard]] DeviceTraits traits() const override {
    return {.has_driver = false, .useful_queues = 1};
  }

 private:
  std::string verilator_;
  DeviceSettings settings_;
  std::mutex models_mutex_;
  std::map<std::string, MemoryFile> models_;
};

}  // namespace
}  // namespace pairbatch::fpga

std::vector<pairbatch::FoundDevice> pairbatch::find_fpga_simulator() {
  const auto verilator = find_program("verilator");
  if (!verilator) {
    return {FoundDevice::missing("fpga-sim",
                                 "verilator is not on PATH; `make fpga-tools` installs it")};
  }
  DeviceInfo info{.name = "fpga-sim",
                  .available = true,
                  .description = "the FPGA coprocessor, simulated cycle by cycle under Verilator"};
  for (const int digit : {fpga::Core::usual_digit, 32, 8, 4, 2}) {
    info.variants.push_back(fmt::format("{}{}", fpga::engine_prefix, digit));
  }
  return {{.info = info,
           .open =
               [verilator](const DeviceSettings& settings) {
                 return std::make_unique<fpga::Simulator>(*verilator, settings);
               },
           .timing = Timing::simulated}};
}
