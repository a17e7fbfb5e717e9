#pragma once

#include <optional>
#include <vector>

#include "host/support/bytes.hpp"

namespace pairbatch {

// Finds the numbers of byte strings that its owner keeps. Strangers choose those strings, so the
// hash is a universal one, under a key that each process draws and never shows.
class ByteIndex {
 public:
  static std::uint32_t hash_of(View bytes);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::uint32_t hash_at(std::size_t number) const { return entries_[number].hash; }
  void reserve(std::size_t strings);

  template <class BytesAt>
  [[nodiscard]] std::optional<std::uint32_t> find(View bytes, std::uint32_t hash,
                                                  const BytesAt& bytes_at) const {
    for (std::uint32_t number = heads_[bucket_of(hash)]; number != none;
         number = entries_[number].next) {
      if (entries_[number].hash == hash && std::ranges::equal(bytes_at(number), bytes))
        return number;
    }
    return std::nullopt;
  }

  // The number is the next one, or one whose old string is then forgotten.
  void put(std::uint32_t number, std::uint32_t hash);

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  struct Entry {
    std::uint32_t hash;
    std::uint32_t next;  // in its bucket
  };

  [[nodiscard]] std::size_t bucket_of(std::uint32_t hash) const {
    return hash * heads_.size() >> 32;
  }
  void link(std::uint32_t number);

  std::vector<std::uint32_t> heads_ = {none};
  std::vector<Entry> entries_;
};

}  // namespace pairbatch
