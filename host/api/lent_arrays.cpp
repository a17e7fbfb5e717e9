#include "host/api/lent_arrays.hpp"

#include <limits>

#include "host/protocols/claim_view.hpp"
#include "host/support/require.hpp"

namespace pairbatch {
namespace {

constexpr std::size_t most_items = std::numeric_limits<std::int32_t>::max();

// Without offsets, each item has this length.
std::size_t total_length(const std::uint64_t* offsets, std::size_t items, std::size_t length,
                         const char* name) {
  if (offsets == nullptr) return items * length;
  require(offsets[0] == 0 && std::is_sorted(offsets, offsets + items + 1),
          "{} must start at 0, and never fall", name);
  return offsets[items];
}

std::size_t count_messages(const ClaimArrays& claims) {
  if (claims.kinds == nullptr) return claims.count;
  std::size_t messages = 0;
  for (std::size_t i = 0; i < claims.count; ++i) {
    require(claims.kinds[i] <= Claim::Kind::sync_aggregate, "a claim has an unknown kind");
    const std::uint64_t* const offsets = claims.key_offsets;
    messages += signature::messages_for(claims.kinds[i],
                                        offsets == nullptr ? 1 : offsets[i + 1] - offsets[i]);
  }
  return messages;
}

}  // namespace

LentArrays::LentArrays(const ClaimArrays& given, bool must_copy) : arrays(given) {
  require(given.keys == nullptr || given.key_indices == nullptr,
          "the claims have both keys and key_indices");
  require(given.count <= most_items, "a call may have at most {} claims", most_items);
  if (given.count == 0) return;
  const std::size_t keys = total_length(given.key_offsets, given.count, 1, "key_offsets");
  require(keys <= most_items, "a call may have at most {} keys", most_items);
  const std::size_t messages = count_messages(given);
  const std::size_t message_bytes =
      total_length(given.message_offsets, messages, given.message_bytes, "message_offsets");
  require(given.keys != nullptr || given.key_indices != nullptr || keys * given.key_bytes == 0,
          "the claims have no keys");
  require((given.messages != nullptr || message_bytes == 0) &&
              (given.signatures != nullptr || given.signature_bytes == 0),
          "the claims have no messages, or no signatures");
  if (!must_copy) return;

  const auto keep = [&]<class Item>(const Item*& items, std::size_t bytes) {
    if (items == nullptr || bytes == 0) return;
    const Bytes& copy =
        copies.emplace_back(copy_of({reinterpret_cast<const std::uint8_t*>(items), bytes}));
    items = reinterpret_cast<const Item*>(copy.data());
  };
  keep(arrays.kinds, given.count);
  keep(arrays.key_offsets, (given.count + 1) * sizeof(std::uint64_t));
  keep(arrays.keys, keys * given.key_bytes);
  keep(arrays.key_indices, keys * sizeof(std::uint64_t));
  keep(arrays.proofs, keys * given.proof_bytes);
  keep(arrays.message_offsets, (messages + 1) * sizeof(std::uint64_t));
  keep(arrays.messages, message_bytes);
  keep(arrays.signatures, given.count * given.signature_bytes);
}

}  // namespace pairbatch
