#pragma once

#include <atomic>
#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "host/devices/common/device.hpp"
#include "host/runtime/worker.hpp"

namespace pairbatch {

// Runs a kernel for each shape. Every slot has its own queue and buffers, so while one launch
// computes, another can be copied in and a third copied out.
//
// If the device runs out of memory, the launch throws OutOfDeviceMemory and the batch is halved.
class DeviceWorker final : public Worker {
 public:
  // The kernels are in the order of the shapes. A batch of 0 is each kernel's preferred one.
  DeviceWorker(Device& device, std::vector<std::unique_ptr<Kernel>> kernels, std::size_t batch);
  DeviceWorker(Device& device, std::unique_ptr<Kernel> kernel, std::size_t batch = 0);

  [[nodiscard]] Capacity capacity(pairing::Shape shape) const override;
  std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) override;
  std::span<const std::uint8_t> run(std::size_t slot, pairing::Shape shape,
                                    std::size_t count) override;

  // Records of any shapes that are in the device's own memory, and stay there.
  void run_in_device_memory(const void* records, void* results, std::size_t count);

  [[nodiscard]] const Kernel& kernel(pairing::Shape shape = {}) const {
    return *kernels_.at(index_of(shape));
  }

 private:
  struct Slot {
    std::size_t capacity = 0;
    std::unique_ptr<Buffer> records;
    std::unique_ptr<Buffer> results;
    std::unique_ptr<Queue> queue;  // after the buffers, so that it finishes before they go
  };

  template <class Work>
  void in_slot(Slot& place, std::size_t count, const Work& work);
  std::unique_ptr<Buffer> allocate(std::size_t bytes);
  void launch_with_canary(Slot& place, const Kernel& chosen, std::size_t count);
  [[nodiscard]] std::size_t canary_bytes() const;

  Device& device_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
  std::size_t batch_;
  std::atomic<std::size_t> most_in_memory_ = std::numeric_limits<std::size_t>::max();
  std::vector<Slot> slots_;
  std::mutex resident_mutex_;
  std::unique_ptr<Queue> resident_queue_;
};

}  // namespace pairbatch
