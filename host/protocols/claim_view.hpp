#pragma once

#include <cstring>

#include "host/support/bytes.hpp"

namespace pairbatch::signature {

using KeyView = std::variant<View, std::size_t>;

// A Claim, or a row of ClaimArrays, in memory that someone else keeps.
class ClaimView {
 public:
  explicit ClaimView(const Claim& claim)
      : claim_(&claim),
        key_count_(static_cast<std::uint32_t>(claim.keys.size())),
        message_count_(static_cast<std::uint32_t>(claim.messages.size())),
        kind_(claim.kind),
        is_vouched_(claim.vouched),
        has_proofs_(!claim.proofs.empty()) {}
  ClaimView(const ClaimArrays& arrays, std::size_t row) : arrays_(&arrays), row_(row) {}

  [[nodiscard]] Claim::Kind kind() const { return kind_; }
  [[nodiscard]] std::size_t key_count() const { return key_count_; }
  [[nodiscard]] std::size_t message_count() const { return message_count_; }
  [[nodiscard]] bool is_vouched() const { return is_vouched_; }
  [[nodiscard]] std::span<const Bytes> proofs() const {
    return has_proofs_ ? claim_->proofs : std::span<const Bytes>();
  }

  [[nodiscard]] KeyView key(std::size_t i) const {
    if (!is_row()) return std::visit([](const auto& key) { return KeyView(key); }, claim_->keys[i]);
    if (arrays_->key_indices == nullptr) return row_in(arrays_->keys, arrays_->key_bytes);
    std::uint64_t index = 0;
    std::memcpy(&index, row_in(arrays_->key_indices, sizeof(index)).data(), sizeof(index));
    return index;
  }
  [[nodiscard]] View message(std::size_t i) const {
    return is_row() ? row_in(arrays_->messages, arrays_->message_bytes) : claim_->messages[i];
  }
  [[nodiscard]] View signature() const {
    return is_row() ? row_in(arrays_->signatures, arrays_->signature_bytes) : claim_->signature;
  }

  [[nodiscard]] PublicKey copy_of_key(std::size_t i) const {
    const KeyView view = key(i);
    if (const auto* index = std::get_if<std::size_t>(&view)) return *index;
    return copy_of(std::get<View>(view));
  }
  [[nodiscard]] Claim copy() const {
    if (!is_row()) return *claim_;
    return {.keys = {copy_of_key(0)},
            .messages = {copy_of(message(0))},
            .signature = copy_of(signature())};
  }

 private:
  [[nodiscard]] bool is_row() const { return arrays_ != nullptr; }
  [[nodiscard]] View row_in(const void* rows, std::size_t width) const {
    return {static_cast<const std::uint8_t*>(rows) + row_ * width, width};
  }

  const Claim* claim_ = nullptr;
  const ClaimArrays* arrays_ = nullptr;
  std::size_t row_ = 0;

  // Copied, as a batch is walked several times and its Claims do not stay in the cache.
  std::uint32_t key_count_ = 1;
  std::uint32_t message_count_ = 1;
  Claim::Kind kind_ = Claim::Kind::single;
  bool is_vouched_ = true;
  bool has_proofs_ = false;
};

using Claims = std::span<const ClaimView>;

std::vector<ClaimView> views_of(std::span<const Claim> claims);
std::vector<ClaimView> views_of(const ClaimArrays& arrays);

}  // namespace pairbatch::signature
