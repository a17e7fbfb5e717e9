#include "host/workers/worker.hpp"

#include <algorithm>
#include <future>

namespace pairbatch {

Slice SharedBatch::take(std::size_t most) {
  const std::size_t first = next_.fetch_add(most);
  if (first >= whole_.count) return {};
  ++slices_taken_;
  const std::size_t count = std::min(most, whole_.count - first);
  const auto part_of = [&](auto bytes) {
    const std::size_t width = bytes.size() / whole_.count;
    return bytes.subspan(first * width, count * width);
  };
  return {count, part_of(whole_.records), part_of(whole_.results)};
}

std::size_t Worker::compute(const Slice& whole) {
  SharedBatch batch(whole);
  drain(batch);
  return batch.slices_taken();
}

void Team::drain(SharedBatch& batch) {
  const auto run = [&batch](Worker* member) {
    try {
      member->drain(batch);
    } catch (...) {
      batch.abandon();
      throw;
    }
  };
  std::vector<std::future<void>> others;  // which wait when they are destroyed
  for (std::size_t i = 1; i < members_.size(); ++i) {
    others.push_back(std::async(std::launch::async, run, members_[i].get()));
  }
  run(members_.front().get());
  for (std::future<void>& other : others) other.get();
}

}  // namespace pairbatch
