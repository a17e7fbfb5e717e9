#pragma once

#include <cstring>

#include "host/support/bytes.hpp"

namespace pairbatch::signature {

// A Point::opaque. It is a type of its own, so that no stranger's bytes can be taken for one.
struct PointView {
  View row;
};

using KeyView = std::variant<View, std::size_t, PointView>;

inline std::size_t messages_for(Claim::Kind kind, std::size_t keys) {
  return kind == Claim::Kind::aggregate ? keys : kind == Claim::Kind::possession ? 0 : 1;
}

// A Claim, or one of ClaimArrays, in memory that someone else keeps.
class ClaimView {
 public:
  explicit ClaimView(const Claim& claim);

  // The first of them, or the one that follows another.
  ClaimView(const ClaimArrays& arrays, const ClaimView* previous);

  [[nodiscard]] Claim::Kind kind() const { return kind_; }
  [[nodiscard]] std::size_t key_count() const { return key_count_; }
  [[nodiscard]] std::size_t message_count() const { return message_count_; }
  [[nodiscard]] bool is_vouched() const { return is_vouched_; }
  [[nodiscard]] bool has_decoded_signature() const { return has_decoded_signature_; }
  [[nodiscard]] std::size_t proof_count() const {
    return !has_proofs_ ? 0 : is_in_arrays_ ? key_count_ : claim().proofs.size();
  }

  [[nodiscard]] KeyView key(std::size_t i) const {
    if (!is_in_arrays_) {
      const PublicKey& key = claim().keys[i];
      if (const auto* index = std::get_if<std::size_t>(&key)) return *index;
      if (const auto* point = std::get_if<Point>(&key)) return PointView{point->opaque};
      return std::get<Bytes>(key);
    }
    if (arrays().key_indices != nullptr) {
      std::uint64_t index = 0;
      std::memcpy(&index, row_in(arrays().key_indices, first_key_ + i, sizeof(index)).data(),
                  sizeof(index));
      return index;
    }
    const View key = row_in(arrays().keys, first_key_ + i, arrays().key_bytes);
    return arrays().keys_are_points ? KeyView(PointView{key}) : key;
  }
  [[nodiscard]] View message(std::size_t i) const {
    if (!is_in_arrays_) return claim().messages[i];
    const std::uint64_t* const offsets = arrays().message_offsets;
    i += first_message_;
    if (offsets == nullptr) return row_in(arrays().messages, i, arrays().message_bytes);
    return {static_cast<const std::uint8_t*>(arrays().messages) + offsets[i],
            offsets[i + 1] - offsets[i]};
  }
  // Compressed, or decoded.
  [[nodiscard]] View signature() const {
    if (is_in_arrays_) return row_in(arrays().signatures, row_, arrays().signature_bytes);
    return has_decoded_signature_ ? claim().decoded_signature.opaque : claim().signature;
  }
  // Empty if that key has none.
  [[nodiscard]] View proof(std::size_t i) const;

  [[nodiscard]] PublicKey copy_of_key(std::size_t i) const;
  [[nodiscard]] Claim copy() const;

 private:
  [[nodiscard]] const Claim& claim() const { return *static_cast<const Claim*>(source_); }
  [[nodiscard]] const ClaimArrays& arrays() const {
    return *static_cast<const ClaimArrays*>(source_);
  }
  static View row_in(const void* rows, std::size_t row, std::size_t width) {
    return {static_cast<const std::uint8_t*>(rows) + row * width, width};
  }

  const void* source_;
  std::uint32_t row_ = 0;
  std::uint32_t first_key_ = 0;
  std::uint32_t first_message_ = 0;

  // Copied, as a batch is walked several times and its Claims do not stay in the cache.
  std::uint32_t key_count_;
  std::uint32_t message_count_;
  Claim::Kind kind_;
  bool is_in_arrays_ : 1;
  bool is_vouched_ : 1;
  bool has_proofs_ : 1;
  bool has_decoded_signature_ : 1;
};

using Claims = std::span<const ClaimView>;

std::vector<ClaimView> views_of(std::span<const Claim> claims);
std::vector<ClaimView> views_of(const ClaimArrays& arrays);

}  // namespace pairbatch::signature
