#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "host/devices/device.hpp"
#include "host/workers/worker.hpp"

namespace pairbatch {

// Runs a kernel for each shape. Every slot has its own queue and buffers, so while one launch
// computes, another can be copied in and a third copied out.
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

  Device& device_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
  std::size_t batch_;
  std::vector<Slot> slots_;
  std::mutex resident_mutex_;
  std::unique_ptr<Queue> resident_queue_;
};

}  // namespace pairbatch
