#pragma once

#include <mutex>

#include "host/protocols/distinct.hpp"

namespace pairbatch::signature {

// The elements of valid keys that came as bytes, which then need no second test. Each device has
// its own, so that nothing that it found outlives trust in it. Threads may share it.
class KeyCache {
 public:
  // All keys have one width, as do all elements.
  struct Entry {
    View compressed;
    std::uint32_t hash;  // as ByteIndex has it
    View element;
  };

  explicit KeyCache(std::size_t most_keys) : capacity(std::min<std::size_t>(most_keys, 1U << 30)) {}

  // In place of the oldest. Batches that overlap may both bring a key, which only wastes a row.
  void remember(std::span<const Entry> entries) {
    const std::lock_guard lock(mutex_);
    for (const auto& [compressed, hash, element] :
         entries.last(std::min(entries.size(), capacity))) {
      key_bytes_ = compressed.size();
      row_bytes_ = key_bytes_ + element.size();
      rows_.resize(std::max(rows_.size(), (next_ + 1) * row_bytes_));
      index_.put(static_cast<std::uint32_t>(next_), hash);
      copy_into(copy_into(std::span(rows_).subspan(next_ * row_bytes_), compressed), element);
      next_ = next_ + 1 == capacity ? 0 : next_ + 1;
    }
  }

  // Gives `take` the element of each key in turn, which is empty if that is not here.
  void find(const Distinct& keys, const auto& take) const {
    const std::lock_guard lock(mutex_);
    const auto key_at = [&](std::uint32_t number) { return row(number).first(key_bytes_); };
    for (std::size_t i = 0; i < keys.all().size(); ++i) {
      const std::optional<std::uint32_t> number =
          index_.find(keys.all()[i], keys.hash_at(i), key_at);
      take(number ? row(*number).subspan(key_bytes_) : View());
    }
  }

  const std::size_t capacity;

 private:
  [[nodiscard]] View row(std::size_t number) const {
    return View(rows_).subspan(number * row_bytes_, row_bytes_);
  }

  mutable std::mutex mutex_;
  ByteIndex index_;
  Bytes rows_;
  std::size_t key_bytes_ = 0;
  std::size_t row_bytes_ = 0;
  std::size_t next_ = 0;
};

}  // namespace pairbatch::signature
