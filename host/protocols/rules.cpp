#include "host/protocols/rules.hpp"

#include "host/protocols/distinct.hpp"
#include "host/protocols/tags.hpp"
#include "host/runtime/names.hpp"
#include "host/support/require.hpp"

namespace pairbatch::signature {
namespace {

bool has_its_counts(const ClaimView& claim) {
  const std::size_t keys = claim.key_count();
  if (claim.message_count() != messages_for(claim.kind(), keys)) return false;
  switch (claim.kind()) {
    case Claim::Kind::single:
    case Claim::Kind::possession:
      return keys == 1;
    case Claim::Kind::aggregate:
    case Claim::Kind::fast_aggregate:
      return keys > 0;
    case Claim::Kind::sync_aggregate:
      return true;
  }
  return false;
}

}  // namespace

const pairing::Curve& signing_curve_named(std::string_view name) {
  const pairing::Curve& curve = curve_named(name);
  require(
      curve.has_signatures(),
      "{} has no signatures; use bls12-381, or to measure bn254 or a built-in e2, e3 or h2 curve",
      name);
  require(!curve.is_toy(), "{} cannot carry signatures: its r is too small for 64-bit weights",
          name);
  return curve;
}

Rules::Rules(Suite given)
    : suite(with_scheme_and_group(std::move(given))),
      curve(signing_curve_named(suite.curve)),
      hash(hash_under(curve, {suite.tag, suite.proof_tag}, suite.hash)) {
  suite.curve = curve.name;
  require(suite.allow_insecure || curve.security != pairing::Security::broken,
          "{} is {}: {}; signatures on it protect nothing, and need allow_insecure", curve.name,
          name_of(curve.security), curve.security_note);
  require(suite.keys_in == "g1" || suite.keys_in == "g2", "keys are in g1 or g2, not \"{}\"",
          suite.keys_in);
  require(suite.keys_in == "g1" || curve.field.is_prime(), "{} has only one group, g1", curve.name);

  suite = with_default_tags(suite, curve, hash);
  // Otherwise an honest signature on the bytes of a rogue key would make that key's proof.
  require(!has_pop() || suite.tag != suite.proof_tag,
          "messages and proofs of possession need different tags");
}

Bytes Rules::signed_bytes(View key, View message) const {
  Bytes bytes = hashes_keys() ? copy_of(key) : Bytes();
  bytes.insert(bytes.end(), message.begin(), message.end());
  return bytes;
}

Verdict Rules::judge_form(const ClaimView& claim) const {
  if (!has_its_counts(claim)) return Verdict::wrong_counts;
  const bool needs_pop =
      claim.kind() != Claim::Kind::single && claim.kind() != Claim::Kind::aggregate;
  if (needs_pop && !has_pop()) return Verdict::needs_pop;
  if (claim.message_count() < 2 || suite.scheme != "basic") return Verdict::valid;
  Distinct distinct;
  for (std::size_t i = 0; i < claim.message_count(); ++i) {
    if (distinct.number_of(claim.message(i)) < i) return Verdict::repeated_message;
  }
  return Verdict::valid;
}

}  // namespace pairbatch::signature
