#include "host/server/wire.hpp"

#include <algorithm>

#include "host/protocols/tags.hpp"
#include "host/support/bytes.hpp"

namespace pairbatch::server {
namespace {

static_assert(v1::Claim::AGGREGATE == static_cast<int>(Claim::Kind::aggregate) &&
              v1::Claim::FAST_AGGREGATE == static_cast<int>(Claim::Kind::fast_aggregate) &&
              v1::Claim::POSSESSION == static_cast<int>(Claim::Kind::possession) &&
              v1::Claim::SYNC_AGGREGATE == static_cast<int>(Claim::Kind::sync_aggregate));

}  // namespace

v1::Suite to_wire(const Suite& suite) {
  v1::Suite wire;
  wire.set_curve(suite.curve);
  wire.set_scheme(suite.scheme);
  wire.set_keys_in(suite.keys_in);
  wire.set_tag(suite.tag);
  wire.set_proof_tag(suite.proof_tag);
  wire.set_hash(suite.hash);
  return wire;
}

v1::Claim to_wire(const Claim& claim) {
  v1::Claim wire;
  wire.set_kind(static_cast<v1::Claim::Kind>(claim.kind));
  for (const PublicKey& key : claim.keys) {
    if (const Bytes* bytes = std::get_if<Bytes>(&key)) {
      wire.add_keys(bytes->data(), bytes->size());
    } else {
      wire.add_key_indices(std::get<std::size_t>(key));
    }
  }
  for (const Bytes& message : claim.messages) wire.add_messages(message.data(), message.size());
  wire.set_signature(claim.signature.data(), claim.signature.size());
  for (const Bytes& proof : claim.proofs) wire.add_proofs(proof.data(), proof.size());
  wire.set_require_proofs(!claim.vouched);
  return wire;
}

v1::Verdict to_wire(Verdict verdict) {
  v1::Verdict wire;
  wire.set_valid(verdict == Verdict::valid);
  wire.set_code(static_cast<std::uint32_t>(verdict));
  if (!wire.valid()) wire.set_reason(std::string(describe(verdict)));
  return wire;
}

Suite from_wire(const v1::Suite& suite) {
  Suite named = {.scheme = suite.scheme(),
                 .keys_in = suite.keys_in(),
                 .tag = suite.tag(),
                 .proof_tag = suite.proof_tag(),
                 .hash = suite.hash()};
  if (!suite.curve().empty()) named.curve = suite.curve();
  return signature::with_scheme_and_group(named);
}

Claim from_wire(const v1::Claim& claim, bool trusts_table) {
  if (!v1::Claim::Kind_IsValid(claim.kind())) return {};
  if (!claim.keys().empty() && !claim.key_indices().empty()) return {};
  Claim taken = {.kind = static_cast<Claim::Kind>(claim.kind()),
                 .keys = {claim.key_indices().begin(), claim.key_indices().end()},
                 .signature = copy_of(bytes_of(claim.signature())),
                 .vouched = claim.keys().empty() ? trusts_table : !claim.require_proofs()};
  for (const std::string& key : claim.keys()) taken.keys.emplace_back(copy_of(bytes_of(key)));
  for (const std::string& message : claim.messages())
    taken.messages.push_back(copy_of(bytes_of(message)));
  for (const std::string& proof : claim.proofs()) taken.proofs.push_back(copy_of(bytes_of(proof)));
  return taken;
}

// A loaded key needs only an addition.
std::size_t cost_of(const v1::Claim& claim) {
  return static_cast<std::size_t>(
      std::max({1, claim.keys_size(), claim.messages_size(), claim.key_indices_size() / 64}) +
      claim.proofs_size());
}

}  // namespace pairbatch::server
