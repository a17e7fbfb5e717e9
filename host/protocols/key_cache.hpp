#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "host/support/bytes.hpp"

namespace pairbatch::signature {

// The raw elements of valid keys that came as bytes, which then need no second test. Each device
// has its own, so that nothing that it found outlives trust in it. Threads may share it.
class KeyCache {
 public:
  explicit KeyCache(std::size_t most_keys) : capacity(most_keys) {}

  // In place of the oldest.
  void remember(View compressed, View element) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] =
        elements_.try_emplace(copy_of(compressed), element.begin(), element.end());
    if (is_new) by_age_.push_back(entry);
    if (by_age_.size() <= capacity) return;
    elements_.erase(by_age_.front());
    by_age_.pop_front();
  }

  // Appends the element, if it is there.
  bool find(View compressed, Bytes& elements) const {
    const std::lock_guard lock(mutex_);
    const auto found = elements_.find(compressed);
    if (found != elements_.end()) append(elements, found->second);
    return found != elements_.end();
  }

  const std::size_t capacity;

 private:
  using Elements = std::map<Bytes, Bytes, ByEveryByte>;

  mutable std::mutex mutex_;
  Elements elements_;
  std::deque<Elements::iterator> by_age_;
};

}  // namespace pairbatch::signature
