#include "host/protocols/resident_keys.hpp"

namespace pairbatch::signature {
namespace {

constexpr std::size_t keys_in_an_upload = 65536;
constexpr std::size_t most_uploads_for_a_named_key = 256;

// On a CPU, these are a second copy in the same memory, and a larger one than the table.
constexpr std::size_t most_resident_on_a_cpu = std::size_t{1} << 18;

}  // namespace

// No lock is held over a step, which may pause for an urgent launch that wants these too.
Array ResidentKeys::members(const KeyTable& table, const groups::GroupSteps& steps,
                            std::size_t named) {
  std::unique_lock lock(mutex_);
  const std::size_t size = table.size();
  const bool fits = steps.executor.engine().traits.has_driver || size <= most_resident_on_a_cpu;
  if (members_.count == size || !fits || size > named * most_uploads_for_a_named_key)
    return members_;
  std::vector<Array> parts = {members_};
  lock.unlock();

  for (std::size_t first = parts.front().count; first < size; first += keys_in_an_upload) {
    Indices indices(std::min(keys_in_an_upload, size - first));
    std::iota(indices.begin(), indices.end(), first);
    const Rows elements = steps.executor.stage(indices.size(), steps.group.bytes_in_use());
    table.copy_elements(indices, elements.bytes());
    parts.push_back(steps.trust(elements));
  }
  parts.front().width = parts.back().width;
  const Array all = steps.executor.join(parts);
  steps.executor.finish();
  lock.lock();
  if (all.count > members_.count) members_ = all;
  return all;
}

}  // namespace pairbatch::signature
