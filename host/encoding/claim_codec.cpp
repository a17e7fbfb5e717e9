#include "host/encoding/claim_codec.hpp"

#include <algorithm>

#include "host/encoding/advice.hpp"

namespace pairbatch {
namespace {

// A curve over GF(p^m) has one group for both.
std::string_view group_of_signatures(const Suite& suite) {
  return suite.keys_in == "g1" && has_standards(suite.curve) ? "g2" : "g1";
}

}  // namespace

ClaimCodec::ClaimCodec(Context& context, const Suite& suite, Encoding encoding)
    : keys_(context, suite.curve, suite.keys_in, encoding),
      signatures_(context, suite.curve, group_of_signatures(suite), encoding) {}

void ClaimCodec::convert(std::span<Claim> claims,
                         void (ElementCodec::*conversion)(std::span<Bytes* const>)) {
  if (changes_nothing()) return;
  std::vector<Bytes*> keys;
  std::vector<Bytes*> signatures;
  for (Claim& claim : claims) {
    for (PublicKey& key : claim.keys) {
      if (Bytes* const bytes = std::get_if<Bytes>(&key)) keys.push_back(bytes);
    }
    if (!claim.signature.empty()) signatures.push_back(&claim.signature);
    for (Bytes& proof : claim.proofs) {
      if (!proof.empty()) signatures.push_back(&proof);
    }
  }
  (keys_.*conversion)(keys);
  (signatures_.*conversion)(signatures);
}

std::string ClaimCodec::explain(const Claim& claim, Verdict verdict) {
  const bool of_a_key =
      verdict >= Verdict::key_malformed && verdict <= Verdict::key_outside_subgroup;
  std::vector<View> suspects;
  if (of_a_key) {
    for (const PublicKey& key : claim.keys) {
      if (const Bytes* const bytes = std::get_if<Bytes>(&key)) suspects.emplace_back(*bytes);
    }
  } else if (verdict >= Verdict::signature_malformed &&
             verdict <= Verdict::signature_outside_subgroup) {
    suspects.emplace_back(claim.signature);
  }
  ElementCodec& codec = of_a_key ? keys_ : signatures_;
  const Subject subject = of_a_key ? Subject{"a key", "--keys-in g1", "--keys-in g2"}
                                   : Subject{"the signature", "--keys-in g2", "--keys-in g1"};
  std::string cause(describe(verdict));
  std::string detail = suspects.empty() ? "" : explain_first_bad(codec, subject, suspects);
  if (detail.empty()) return cause;
  if (!changes_nothing()) return detail;  // the verdict is on what stood in for it
  const bool has_its_length =
      std::ranges::all_of(suspects, [&](View each) { return each.size() == codec.width(); });
  return has_its_length ? cause + detail.substr(std::min(detail.find(';'), detail.size()))
                        : cause + "; " + detail;
}

}  // namespace pairbatch
