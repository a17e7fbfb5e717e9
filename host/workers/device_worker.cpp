#include "host/workers/device_worker.hpp"

#include <algorithm>
#include <bit>

namespace pairbatch {
namespace {

std::vector<std::unique_ptr<Kernel>> only(std::unique_ptr<Kernel> kernel) {
  std::vector<std::unique_ptr<Kernel>> kernels;
  kernels.push_back(std::move(kernel));
  return kernels;
}

// A queue that has failed is dropped, which waits for whatever it still has in flight.
template <class Work>
void use_queue(Device& device, std::unique_ptr<Queue>& kept, const Work& work) {
  std::unique_ptr<Queue> queue = kept ? std::move(kept) : device.make_queue();
  work(*queue);
  queue->wait();
  kept = std::move(queue);
}

}  // namespace

DeviceWorker::DeviceWorker(Device& device, std::vector<std::unique_ptr<Kernel>> kernels,
                           std::size_t batch)
    : Worker(device.useful_queues(), kernels.front()->record_bytes),
      device_(device),
      kernels_(std::move(kernels)),
      batch_(batch),
      slots_(slots()) {}

DeviceWorker::DeviceWorker(Device& device, std::unique_ptr<Kernel> kernel, std::size_t batch)
    : DeviceWorker(device, only(std::move(kernel)), batch) {}

Capacity DeviceWorker::capacity(pairing::Shape shape) const {
  const Kernel& chosen = kernel(shape);
  return {chosen.shape.lanes, chosen.wave, batch_ == 0 ? chosen.preferred_batch : batch_};
}

std::span<std::uint8_t> DeviceWorker::stage(std::size_t slot, std::size_t count) {
  Slot& place = slots_.at(slot);
  if (count > place.capacity) {
    const std::size_t room = std::max(count, std::min(capacity({}).batch, std::bit_ceil(count)));
    place.records = device_.allocate(room * kernel().record_bytes);
    place.results = device_.allocate(room * kernel().result_bytes);
    place.capacity = room;
  }
  return place.records->host().first(count * kernel().record_bytes);
}

std::span<const std::uint8_t> DeviceWorker::run(std::size_t slot, pairing::Shape shape,
                                                std::size_t count) {
  Slot& place = slots_.at(slot);
  use_queue(device_, place.queue, [&](Queue& queue) {
    queue.upload(*place.records, count * kernel().record_bytes);
    queue.launch(kernel(shape), *place.records, *place.results, count);
    queue.download(*place.results, count * kernel().result_bytes);
  });
  return place.results->host().first(count * kernel().result_bytes);
}

void DeviceWorker::run_in_device_memory(const void* records, void* results, std::size_t count) {
  const std::lock_guard lock(resident_mutex_);
  use_queue(device_, resident_queue_,
            [&](Queue& queue) { queue.launch_mixed(kernels_, records, results, count); });
}

}  // namespace pairbatch
