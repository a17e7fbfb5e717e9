#include "host/protocols/key_table.hpp"

#include <mutex>

#include "host/support/require.hpp"

namespace pairbatch::signature {

KeyTable::KeyTable(const groups::Description& group, std::size_t most_keys)
    : compressed_bytes_(group.compressed_bytes()),
      element_bytes_(group.element_bytes()),
      most_keys_(most_keys) {}

void KeyTable::require_room_for(std::size_t count) const {
  require(count <= most_keys_ - size_, "at most {} keys can be loaded", most_keys_);
}

// A key counts only once it is whole, so running out of memory midway spoils no other.
void KeyTable::load(std::span<const JudgedKey> keys) {
  const std::lock_guard lock(mutex_);
  require_room_for(keys.size());
  const std::size_t size = size_ + keys.size();
  compressed_.resize(size * compressed_bytes_);
  elements_.resize(size * element_bytes_);
  verdicts_.resize(size);
  proofs_.resize(size);
  for (const JudgedKey& key : keys) {
    const std::size_t index = size_;
    if (key.verdict != Verdict::key_malformed)
      copy_into(std::span(compressed_).subspan(index * compressed_bytes_), key.compressed);
    copy_into(std::span(elements_).subspan(index * element_bytes_), key.element);
    verdicts_[index] = key.verdict;
    proofs_[index] = key.proof;
    if (key.proof == Proof::valid) proven_.insert(index);
    if (key.proof == Proof::invalid) has_invalid_proofs_ = true;
    ++size_;
  }
}

std::size_t KeyTable::judge_indices(std::span<const KeyView> keys,
                                    std::span<Verdict> verdicts) const {
  const std::shared_lock lock(mutex_);
  const std::span known = std::span(verdicts_).first(size_);
  std::size_t count = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto* index = std::get_if<std::size_t>(&keys[i]);
    if (index == nullptr) continue;
    verdicts[i] = *index < known.size() ? known[*index] : Verdict::key_unknown;
    ++count;
  }
  return count;
}

Bytes KeyTable::compressed(std::size_t index) const {
  const std::shared_lock lock(mutex_);
  return verdicts_[index] == Verdict::key_malformed ? Bytes() : copy_of(view_of(index));
}

void KeyTable::copy_elements(std::size_t first, std::span<std::uint8_t> to) const {
  const std::shared_lock lock(mutex_);
  std::copy_n(&elements_[first * element_bytes_], to.size(), to.begin());
}

Proof KeyTable::proof_of(const KeyView& key) const {
  const std::shared_lock lock(mutex_);
  if (const auto* index = std::get_if<std::size_t>(&key))
    return *index < size_ ? proofs_[*index] : Proof::absent;
  return proven_.contains(std::get<View>(key)) ? Proof::valid : Proof::absent;
}

// No lock is held over a step, which may pause for an urgent launch that wants these too.
Array ResidentKeys::members(const KeyTable& table, const groups::GroupSteps& steps) {
  constexpr std::size_t keys_in_an_upload = 65536;
  std::unique_lock lock(mutex_);
  const std::size_t size = table.size();
  if (members_.count == size) return members_;
  std::vector<Array> parts = {members_};
  lock.unlock();

  for (std::size_t first = parts.front().count; first < size; first += keys_in_an_upload) {
    const Rows elements = steps.executor.stage(std::min(keys_in_an_upload, size - first),
                                               steps.group.element_bytes());
    table.copy_elements(first, elements.bytes());
    parts.push_back(steps.read(steps.executor.upload(elements)).members);
  }
  parts.front().width = parts.back().width;
  const Array all = steps.executor.join(parts);
  steps.executor.finish();
  lock.lock();
  if (all.count > members_.count) members_ = all;
  return all;
}

}  // namespace pairbatch::signature
