#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <pairbatch/statistics.hpp>

#include "host/runtime/array.hpp"
#include "host/runtime/packings.hpp"
#include "host/runtime/program_cache.hpp"

namespace pairbatch {

// What the plans of a context have done: the stages and transfers of Statistics.
struct StepCounts {
  std::mutex mutex;
  Statistics totals;
};

// One engine on one device, with the kernels, buffers and queues that plans have needed there so
// far. Threads may share it.
class DeviceEngine {
 public:
  DeviceEngine(std::shared_ptr<Device> device, std::string variant,
               std::shared_ptr<StepCounts> counts = std::make_shared<StepCounts>(),
               Secrecy secrecy = Secrecy::none);

  // The CPU's first engine or the one named, on the calling thread. If it is secret, so are all its
  // arrays.
  static std::shared_ptr<DeviceEngine> local(const Field& field, Secrecy secrecy = Secrecy::none,
                                             const std::string& variant = {});

  // Those have no context to tell of a compilation. A program that wants to hear sets this first.
  static inline void (*notify_of_local)(std::string_view) = [](std::string_view) {};

  // The same engine with nothing loaded, for kernels that must not outlive their owner.
  [[nodiscard]] std::shared_ptr<DeviceEngine> sibling() const {
    return std::make_shared<DeviceEngine>(device, variant_, counts, secrecy);
  }

  static constexpr std::size_t full_launch = std::size_t{1} << 30;

  // The one for a launch of so many rows, which is loaded on first use.
  const Kernel& kernel(const ProgramHandle& program, std::size_t count = full_launch);

  // Roughly the time of so many rows, where a full wave of the unpacked kernel takes 1.
  [[nodiscard]] double waves_for(std::size_t count, std::size_t wave) const;

  [[nodiscard]] std::size_t kernel_count() const;

  // Another engine that is done sooner with a few rows of this field, such as the CPU's; or null.
  void leave_tails_to(const Field& field, std::shared_ptr<DeviceEngine> sooner);
  [[nodiscard]] DeviceEngine* engine_for_tails(const Field& field) const;

  std::unique_ptr<Queue> take_queue();
  void put_back(std::unique_ptr<Queue> finished);

  const std::shared_ptr<Device> device;
  const DeviceTraits traits;
  const Secrecy secrecy;
  const std::shared_ptr<BufferPool> pool;
  const std::shared_ptr<StepCounts> counts;

  // Whether a launch that is too small to fill the device gives each row several threads or lanes.
  bool packs_small_launches;

  // For whoever counts a plan's arithmetic. It is set before any plan runs.
  std::function<void(const NamedProgram& program, std::span<const Array> columns)> on_launch;

 private:
  const program::Program& form_for(const ProgramHandle& program, std::size_t count);

  std::string variant_;
  mutable std::mutex mutex_;
  std::map<const Field*, std::shared_ptr<DeviceEngine>> for_tails_;
  std::map<ProgramHandle, Packings> packings_;
  std::map<std::pair<ProgramHandle, std::uint32_t>, std::unique_ptr<Kernel>>
      kernels_;  // by width too
  std::vector<std::unique_ptr<Queue>> idle_queues_;
};

}  // namespace pairbatch
