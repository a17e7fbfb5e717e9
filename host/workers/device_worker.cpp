#include "host/workers/device_worker.hpp"

#include <algorithm>
#include <bit>

namespace pairbatch {

DeviceWorker::DeviceWorker(Device& device, std::unique_ptr<Kernel> kernel, std::size_t batch)
    : device_(device),
      kernel_(std::move(kernel)),
      batch_(batch == 0 ? kernel_->preferred_batch : batch) {}

void DeviceWorker::drain(SharedBatch& batch) {
  try {
    std::size_t turn = 0;
    for (;; ++turn) {
      Stage& stage = stages_[turn % stages_.size()];
      finish(stage);
      const Slice slice = batch.take(batch_);
      if (slice.count == 0) break;
      start(stage, slice);
    }
    for (std::size_t i = 1; i < stages_.size(); ++i) finish(stages_[(turn + i) % stages_.size()]);
  } catch (...) {
    // No launch may outlive this call, or write to its caller's memory during the next one.
    for (Stage& stage : stages_) {
      stage.queue.reset();
      stage.destination = {};
    }
    throw;
  }
}

void DeviceWorker::start(Stage& stage, const Slice& slice) {
  if (slice.count > stage.capacity) {
    const std::size_t capacity = std::min(batch_, std::bit_ceil(slice.count));
    stage.records = device_.allocate(capacity * kernel_->record_bytes);
    stage.results = device_.allocate(capacity * kernel_->result_bytes);
    stage.capacity = capacity;
  }
  if (!stage.queue) stage.queue = device_.make_queue();
  std::ranges::copy(slice.records, stage.records->host().begin());
  stage.queue->upload(*stage.records, slice.records.size());
  stage.queue->launch(*kernel_, *stage.records, *stage.results, slice.count);
  stage.queue->download(*stage.results, slice.results.size());
  stage.destination = slice.results;
}

void DeviceWorker::finish(Stage& stage) {
  if (stage.destination.empty()) return;
  stage.queue->wait();
  std::copy_n(stage.results->host().begin(), stage.destination.size(), stage.destination.begin());
  stage.destination = {};
}

}  // namespace pairbatch
