#pragma once

#include <deque>

#include "host/support/byte_index.hpp"

namespace pairbatch::signature {

// Numbers byte strings from 0, with one number for those that are equal, so that each is worked on
// once.
class Distinct {
 public:
  explicit Distinct(std::size_t expected = 0) {
    index_.reserve(expected);
    all_.reserve(expected);
  }

  // The bytes must outlive this.
  std::uint32_t number_of(View bytes) {
    const std::uint32_t hash = ByteIndex::hash_of(bytes);
    const auto next = static_cast<std::uint32_t>(all_.size());
    if (const auto known =
            index_.find(bytes, hash, [&](std::uint32_t number) { return all_[number]; }))
      return *known;
    index_.put(next, hash);
    all_.push_back(bytes);
    return next;
  }

  std::uint32_t number_of(Bytes&& bytes) {
    const std::size_t before = all_.size();
    const std::uint32_t number = number_of(View(kept_.emplace_back(std::move(bytes))));
    if (number < before) kept_.pop_back();
    return number;
  }

  [[nodiscard]] const std::vector<View>& all() const { return all_; }
  [[nodiscard]] std::uint32_t hash_at(std::size_t number) const { return index_.hash_at(number); }

 private:
  ByteIndex index_;
  std::vector<View> all_;
  std::deque<Bytes> kept_;
};

}  // namespace pairbatch::signature
