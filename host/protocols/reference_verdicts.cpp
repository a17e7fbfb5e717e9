#include "host/protocols/reference_verdicts.hpp"

#include "host/protocols/possession.hpp"
#include "host/runtime/reference_judge.hpp"
#include "host/runtime/reference_worker.hpp"

namespace pairbatch::signature {
namespace {

Bytes codes_of(const std::vector<Verdict>& verdicts) {
  Bytes codes(verdicts.size());
  std::ranges::transform(verdicts, codes.begin(),
                         [](Verdict verdict) { return static_cast<std::uint8_t>(verdict); });
  return codes;
}

// The reference has no table.
std::vector<Claim> with_keys_as_bytes(Claims claims, const KeyTable& table) {
  std::vector<Claim> copies;
  for (const ClaimView& claim : claims) {
    for (PublicKey& key : copies.emplace_back(claim.copy()).keys) {
      const auto* index = std::get_if<std::size_t>(&key);
      if (index != nullptr && *index < table.size()) key = table.compressed(*index);
    }
  }
  return copies;
}

}  // namespace

std::unique_ptr<Worker> verification_on_reference(const Rules& rules,
                                                  std::shared_ptr<const KeyTable> table,
                                                  std::size_t threads) {
  const auto judge = std::make_shared<ReferenceJudge>(rules.curve, threads);
  return make_reference_worker<ClaimView>(
      threads, [rules, table = std::move(table), judge](Claims claims) {
        return codes_of(
            judge_with_proofs(rules, *table, claims, [&](const Rules& its_rules, Claims some) {
              return judge->verify(its_rules.suite, with_keys_as_bytes(some, *table));
            }));
      });
}

// A key is good if the reference gets past it, to a signature that is missing.
std::unique_ptr<Worker> key_validation_on_reference(const Rules& rules, std::size_t threads) {
  const auto judge = std::make_shared<ReferenceJudge>(rules.curve, threads);
  return make_reference_worker<View>(threads, [rules, judge](std::span<const View> keys) {
    std::vector<Claim> claims;
    for (const View key : keys) claims.push_back({.keys = {copy_of(key)}, .messages = {{}}});
    Bytes results;
    for (const Verdict verdict : judge->verify(rules.suite, claims)) {
      results.resize(results.size() + rules.curve.element_bytes());
      results.push_back(static_cast<std::uint8_t>(
          verdict == Verdict::signature_malformed ? Verdict::valid : verdict));
    }
    return results;
  });
}

std::unique_ptr<Worker> pairing_check_on_reference(const pairing::Curve& curve,
                                                   std::size_t threads) {
  const auto judge = std::make_shared<ReferenceJudge>(curve, threads);
  return make_reference_worker<View>(threads, [judge](std::span<const View> inputs) {
    std::vector<Bytes> copies(inputs.size());
    std::ranges::transform(inputs, copies.begin(), copy_of);
    return codes_of(judge->check(copies));
  });
}

}  // namespace pairbatch::signature
