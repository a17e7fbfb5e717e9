// BLS signatures as in draft-irtf-cfrg-bls-signature-06, over any groups with a pairing.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "reference/claim.hpp"

namespace pairbatch::reference {

// All that can be judged before any point is decoded.
inline Verdict judge_form(const Claim& claim) {
  using enum Claim::Kind;
  const bool takes_many_keys = claim.kind != single && claim.kind != possession;
  if (claim.kind > sync_aggregate || (claim.keys.empty() && claim.kind != sync_aggregate) ||
      (claim.keys.size() > 1 && !takes_many_keys)) {
    return Verdict::wrong_counts;
  }
  std::size_t messages = claim.kind == aggregate ? claim.keys.size() : 1;
  if (claim.kind == possession) messages = 0;
  if (claim.messages.size() != messages) return Verdict::wrong_counts;

  if (claim.kind != single && claim.kind != aggregate && claim.scheme != "pop") {
    return Verdict::needs_pop;
  }
  if (claim.scheme == "basic" &&
      std::set(claim.messages.begin(), claim.messages.end()).size() != messages) {
    return Verdict::repeated_message;
  }
  return Verdict::valid;
}

// `product_is_one` takes a vector of pairs, each with an element of the keys' group first.
template <class Keys, class Signatures, class Test>
Verdict verify(const Claim& claim, const Keys& key_group, const typename Keys::Element& generator,
               const Signatures& signature_group, const Test& product_is_one) {
  if (const Verdict verdict = judge_form(claim); verdict != Verdict::valid) return verdict;

  std::vector<typename Keys::Element> keys;
  std::vector<View> compressed_keys;
  for (const std::optional<Bytes>& bytes : claim.keys) {
    if (!bytes) return Verdict::key_unknown;
    const auto key = key_group.decompress(*bytes);
    if (key.fault != Fault::none) return verdict_for(key.fault, Verdict::key_malformed);
    if (key_group.is_identity(key.element)) return Verdict::key_is_identity;
    keys.push_back(key.element);
    compressed_keys.emplace_back(*bytes);
  }
  if (claim.kind == Claim::Kind::fast_aggregate ||
      (claim.kind == Claim::Kind::sync_aggregate && !keys.empty())) {
    typename Keys::Element sum;
    for (const auto& key : keys) sum = key_group.add(sum, key);
    if (key_group.is_identity(sum)) return Verdict::keys_cancel;
    keys.assign(1, sum);
  }
  if (claim.kind == Claim::Kind::aggregate && claim.scheme == "pop") {
    std::map<Bytes, typename Keys::Element> sums;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      sums[claim.messages[i]] = key_group.add(sums[claim.messages[i]], keys[i]);
    }
    for (const auto& [message, sum] : sums) {
      if (key_group.is_identity(sum)) return Verdict::keys_cancel;
    }
  }
  const auto signature = signature_group.decompress(claim.signature);
  if (signature.fault != Fault::none) {
    return verdict_for(signature.fault, Verdict::signature_malformed);
  }

  std::vector pairs = {std::pair(key_group.negative(generator), signature.element)};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const View prefix = claim.scheme == "aug" ? compressed_keys[i] : View();
    pairs.emplace_back(
        keys[i],
        claim.kind == Claim::Kind::possession
            ? signature_group.hash(compressed_keys[i], claim.proof_tag, claim.hash)
            : signature_group.hash(join({prefix, claim.messages[i]}), claim.tag, claim.hash));
  }
  return product_is_one(pairs) ? Verdict::valid : Verdict::mismatch;
}

}  // namespace pairbatch::reference
