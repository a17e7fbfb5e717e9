#include "host/protocols/key_table.hpp"

#include <mutex>

#include "host/support/require.hpp"

namespace pairbatch::signature {

void KeyTable::require_room(std::size_t count) const {
  require(count <= most_loaded_ - loaded_.size(), "at most {} keys can be loaded", most_loaded_);
}

void KeyTable::require_room_for(std::size_t count) const {
  const std::shared_lock lock(mutex_);
  require_room(count);
}

void KeyTable::load(std::span<const KeyHandle> keys) {
  const std::lock_guard lock(mutex_);
  require_room(keys.size());
  loaded_.insert(loaded_.end(), keys.begin(), keys.end());
  for (const KeyHandle& key : keys) {
    if (key->proof == Proof::valid) proven_.emplace(key->compressed);
    if (key->proof == Proof::invalid) has_invalid_proofs_ = true;
  }
}

bool KeyTable::has_loaded_keys() const {
  const std::shared_lock lock(mutex_);
  return !loaded_.empty();
}

void KeyTable::remember(std::span<const KeyHandle> keys) {
  const std::lock_guard lock(mutex_);
  for (const KeyHandle& key : keys) {
    if (key->verdict != Verdict::valid || !cached_.emplace(key->compressed, key).second) continue;
    by_age_.push_back(key);
    if (by_age_.size() <= most_cached_) continue;
    cached_.erase(by_age_.front()->compressed);
    by_age_.pop_front();
  }
}

KeyHandle KeyTable::find(const PublicKey& key) const {
  const std::shared_lock lock(mutex_);
  if (const auto* index = std::get_if<std::size_t>(&key)) {
    if (*index < loaded_.size()) return loaded_[*index];
    return std::make_shared<const JudgedKey>(JudgedKey{Verdict::key_unknown});
  }
  const auto found = cached_.find(std::get<Bytes>(key));
  return found == cached_.end() ? nullptr : found->second;
}

Proof KeyTable::proof_of(const PublicKey& key) const {
  const std::shared_lock lock(mutex_);
  if (const auto* index = std::get_if<std::size_t>(&key)) {
    return *index < loaded_.size() ? loaded_[*index]->proof : Proof::absent;
  }
  return proven_.contains(std::get<Bytes>(key)) ? Proof::valid : Proof::absent;
}

}  // namespace pairbatch::signature
