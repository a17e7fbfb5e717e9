#include "host/protocols/claim_view.hpp"

namespace pairbatch::signature {

ClaimView::ClaimView(const Claim& claim)
    : source_(&claim),
      key_count_(static_cast<std::uint32_t>(claim.keys.size())),
      message_count_(static_cast<std::uint32_t>(claim.messages.size())),
      kind_(claim.kind),
      is_in_arrays_(false),
      is_vouched_(claim.vouched),
      has_proofs_(!claim.proofs.empty()),
      has_decoded_signature_(!claim.decoded_signature.opaque.empty()) {}

ClaimView::ClaimView(const ClaimArrays& arrays, const ClaimView* previous)
    : source_(&arrays),
      row_(previous == nullptr ? 0 : previous->row_ + 1),
      first_key_(previous == nullptr ? 0 : previous->first_key_ + previous->key_count_),
      first_message_(previous == nullptr ? 0 : previous->first_message_ + previous->message_count_),
      key_count_(arrays.key_offsets == nullptr
                     ? 1
                     : static_cast<std::uint32_t>(arrays.key_offsets[row_ + 1] - first_key_)),
      kind_(arrays.kinds == nullptr ? Claim::Kind::single : arrays.kinds[row_]),
      is_in_arrays_(true),
      is_vouched_(arrays.vouched),
      has_proofs_(arrays.proofs != nullptr),
      has_decoded_signature_(arrays.signatures_are_points) {
  message_count_ = static_cast<std::uint32_t>(messages_for(kind_, key_count_));
}

View ClaimView::proof(std::size_t i) const {
  if (!has_proofs_) return {};
  if (!is_in_arrays_) return claim().proofs[i];
  const View given = row_in(arrays().proofs, first_key_ + i, arrays().proof_bytes);
  return std::ranges::any_of(given, std::identity()) ? given : View();
}

PublicKey ClaimView::copy_of_key(std::size_t i) const {
  const KeyView view = key(i);
  if (const auto* index = std::get_if<std::size_t>(&view)) return *index;
  if (const auto* point = std::get_if<PointView>(&view)) return Point{copy_of(point->row)};
  return copy_of(std::get<View>(view));
}

Claim ClaimView::copy() const {
  if (!is_in_arrays_) return claim();
  Claim made = {.kind = kind_, .vouched = is_vouched_};
  made.keys.resize(key_count());
  for (std::size_t i = 0; i < key_count(); ++i) made.keys[i] = copy_of_key(i);
  for (std::size_t i = 0; i < message_count(); ++i) made.messages.push_back(copy_of(message(i)));
  for (std::size_t i = 0; i < proof_count(); ++i) made.proofs.push_back(copy_of(proof(i)));
  (has_decoded_signature_ ? made.decoded_signature.opaque : made.signature) = copy_of(signature());
  return made;
}

std::vector<ClaimView> views_of(std::span<const Claim> claims) {
  return {claims.begin(), claims.end()};
}

std::vector<ClaimView> views_of(const ClaimArrays& arrays) {
  std::vector<ClaimView> views;
  views.reserve(arrays.count);
  while (views.size() < arrays.count)
    views.emplace_back(arrays, views.empty() ? nullptr : &views.back());
  return views;
}

}  // namespace pairbatch::signature
