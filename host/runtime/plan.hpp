// A plan is the unit of work: steps over arrays that stay on one device, from a batch's records to
// its results. It is a function and not a list, since a search's steps depend on what it finds.
#pragma once

#include <atomic>
#include <limits>

#include "host/runtime/executor.hpp"
#include "host/runtime/worker.hpp"

namespace pairbatch {

struct Plan {
  std::size_t record_bytes;

  // For each shape, the program that takes most of the time. Its kernel sizes the launches.
  std::vector<ProgramHandle> leading;

  std::function<Rows(Executor& executor, pairing::Shape shape, const Rows& records)> run;

  std::size_t lanes_for_a_record = 1;

  // Each record points to an item of any size, such as a claim. Those cost less in company.
  bool takes_items = false;
};

// One map, by the program of the launch's shape.
Plan plan_of_one_map(std::vector<ProgramHandle> programs);

// Over items that the caller keeps: a ClaimView, or a View.
template <class Item>
Plan plan_over(ProgramHandle leading, std::function<Rows(Executor&, std::span<const Item>)> run) {
  return {.record_bytes = sizeof(Item),
          .leading = {std::move(leading)},
          .run = [run = std::move(run)](
                     Executor& executor, pairing::Shape,
                     const Rows& records) { return run(executor, records.as<const Item>()); },
          .takes_items = true};
}

// Runs a plan on an engine. If the device runs out of memory, the launch throws OutOfDeviceMemory
// and the batch is halved.
class PlanWorker final : public Worker {
 public:
  // Loads the leading programs. A batch of 0 is the device's choice.
  PlanWorker(std::shared_ptr<DeviceEngine> engine, Plan plan, std::size_t batch = 0);

  [[nodiscard]] Capacity capacity(pairing::Shape shape) const override;
  void run(const Batch& batch) override;
  std::shared_ptr<void> right_of_way(Priority priority) override {
    return engine_->device->right_of_way(priority);
  }
  [[nodiscard]] std::size_t kernel_count() const override { return engine_->kernel_count(); }

  [[nodiscard]] const Kernel& kernel(pairing::Shape shape = {}) const {
    return *kernels_.at(index_of(shape));
  }

 private:
  std::shared_ptr<DeviceEngine> engine_;
  Plan plan_;
  std::vector<const Kernel*> kernels_;
  std::size_t batch_;
  std::atomic<std::size_t> most_in_memory_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace pairbatch
