#include "host/runtime/device_worker.hpp"

#include <algorithm>
#include <bit>

#include "host/devices/common/canary.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch {
namespace {

std::vector<std::unique_ptr<Kernel>> only(std::unique_ptr<Kernel> kernel) {
  std::vector<std::unique_ptr<Kernel>> kernels;
  kernels.push_back(std::move(kernel));
  return kernels;
}

// A queue that has failed is dropped.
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
  const std::size_t batch = batch_ == 0 ? chosen.preferred_batch : batch_;
  return {chosen.shape.lanes, chosen.wave, std::min(batch, most_in_memory_.load())};
}

// The buffers go too, since a launch that was left behind may still write to them.
template <class Work>
void DeviceWorker::in_slot(Slot& place, std::size_t count, const Work& work) try {
  work();
} catch (const OutOfDeviceMemory&) {
  place = {};
  const std::size_t lanes = kernel().shape.lanes;
  most_in_memory_ = std::min(most_in_memory_.load(), std::max(count / 2 / lanes * lanes, lanes));
  throw;
} catch (...) {
  place = {};
  throw;
}

std::unique_ptr<Buffer> DeviceWorker::allocate(std::size_t bytes) {
  return kernel().secrecy == Secrecy::secret ? device_.allocate_secret(bytes)
                                             : device_.allocate(bytes);
}

std::span<std::uint8_t> DeviceWorker::stage(std::size_t slot, std::size_t count) {
  Slot& place = slots_.at(slot);
  if (count > place.capacity) {
    const std::size_t room = std::max(count, std::min(capacity({}).batch, std::bit_ceil(count)));
    in_slot(place, room, [&] {
      place.records = allocate(room * kernel().record_bytes + canary_bytes());
      place.results = allocate(room * kernel().result_bytes + Canary::number_bytes);
    });
    place.capacity = room;
  }
  return place.records->host().first(count * kernel().record_bytes);
}

std::span<const std::uint8_t> DeviceWorker::run(std::size_t slot, pairing::Shape shape,
                                                std::size_t count) {
  Slot& place = slots_.at(slot);
  in_slot(place, count, [&] {
    if (device_.has_driver()) return launch_with_canary(place, kernel(shape), count);
    use_queue(device_, place.queue, [&](Queue& queue) {
      queue.launch(kernel(shape), *place.records, *place.results, count);
    });
  });
  return place.results->host().first(count * kernel().result_bytes);
}

void DeviceWorker::launch_with_canary(Slot& place, const Kernel& chosen, std::size_t count) {
  const std::size_t past_records = count * chosen.record_bytes;
  const std::size_t last_result = (count - 1) * chosen.result_bytes;
  const Canary canary(place.records->host().subspan(past_records, canary_bytes()));
  use_queue(device_, place.queue, [&](Queue& queue) {
    queue.upload(*place.records, past_records + canary_bytes());
    queue.copy({*place.records, past_records}, {*place.results, last_result}, canary_bytes());
    queue.launch(chosen, *place.records, *place.results, count);
    queue.download(*place.results, last_result + canary_bytes());
  });
  canary.check(place.results->host().subspan(last_result, canary_bytes()));
}

std::size_t DeviceWorker::canary_bytes() const {
  return kernel().result_bytes + Canary::number_bytes;
}

// A part at a time, which bounds the memory for sorting and the workspace.
void DeviceWorker::run_in_device_memory(const void* records, void* results, std::size_t count) {
  std::vector<const Kernel*> kernels;
  for (const std::unique_ptr<Kernel>& each : kernels_) kernels.push_back(each.get());
  const std::size_t part = kernel().preferred_batch * kernels.size();
  for (std::size_t done = 0; done < count; done += part) {
    interruption_point();
    const std::lock_guard lock(resident_mutex_);
    const Interruptible not_now(nullptr);  // the caller would free memory that the card is using
    use_queue(device_, resident_queue_, [&](Queue& queue) {
      queue.launch_mixed(kernels,
                         static_cast<const std::uint8_t*>(records) + done * kernel().record_bytes,
                         static_cast<std::uint8_t*>(results) + done * kernel().result_bytes,
                         std::min(part, count - done));
    });
  }
}

}  // namespace pairbatch
