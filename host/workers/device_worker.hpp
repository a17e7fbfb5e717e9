#pragma once

#include <array>
#include <memory>

#include "host/devices/device.hpp"
#include "host/workers/worker.hpp"

namespace pairbatch {

// Streams records through a kernel, on three queues in turn: while one launch computes, the next
// is copied in and the last is copied out.
class DeviceWorker final : public Worker {
 public:
  // A batch of 0 is the kernel's preferred one.
  DeviceWorker(Device& device, std::unique_ptr<Kernel> kernel, std::size_t batch);

  void drain(SharedBatch& batch) override;

  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] std::size_t batch() const { return batch_; }

 private:
  struct Stage {
    std::size_t capacity = 0;
    std::unique_ptr<Buffer> records;
    std::unique_ptr<Buffer> results;
    std::unique_ptr<Queue> queue;         // after the buffers, so that it finishes before they go
    std::span<std::uint8_t> destination;  // of the launch in flight
  };

  void start(Stage& stage, const Slice& slice);
  static void finish(Stage& stage);

  Device& device_;
  std::unique_ptr<Kernel> kernel_;
  std::size_t batch_;
  std::array<Stage, 3> stages_;
};

}  // namespace pairbatch
