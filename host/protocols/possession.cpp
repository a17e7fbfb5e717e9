#include "host/protocols/possession.hpp"

#include <map>

namespace pairbatch::signature {
namespace {

// Only under pop can keys cancel: basic forbids a shared message, and aug hashes the key into it.
std::vector<bool> which_need_proofs(const Rules& rules, const ClaimView& claim) {
  std::vector<bool> need(claim.key_count());
  if (claim.is_vouched() || !rules.has_pop() || need.size() == 1) return need;
  if (claim.message_count() == 1) {
    need.flip();
    return need;
  }
  std::map<View, std::size_t, ByEveryByte> signers;
  for (std::size_t i = 0; i < need.size(); ++i) ++signers[claim.message(i)];
  for (std::size_t i = 0; i < need.size(); ++i) need[i] = signers[claim.message(i)] > 1;
  return need;
}

// All that can be said without verifying the claim's own proofs.
Verdict judge_by_table(const Rules& rules, const KeyTable& table, const ClaimView& claim) {
  if (claim.proof_count() > 0 && claim.proof_count() != claim.key_count())
    return Verdict::wrong_counts;
  if (!table.has_invalid_proofs() && (claim.is_vouched() || claim.key_count() == 1))
    return Verdict::valid;
  const std::vector<bool> needs_proof = which_need_proofs(rules, claim);
  Verdict verdict = Verdict::valid;
  for (std::size_t i = 0; i < claim.key_count(); ++i) {
    const bool relies_on_table =
        verdict == Verdict::valid && needs_proof[i] && claim.proof(i).empty();
    if (!relies_on_table && !std::holds_alternative<std::size_t>(claim.key(i))) continue;
    const Proof loaded = table.proof_of(claim.key(i));
    if (loaded == Proof::invalid) return Verdict::proof_invalid;
    if (relies_on_table && loaded == Proof::absent) verdict = Verdict::proof_missing;
  }
  return verdict;
}

}  // namespace

Claim claim_of_possession(const PublicKey& key, const Bytes& proof) {
  return {.kind = Claim::Kind::possession, .keys = {key}, .signature = proof};
}

std::vector<Verdict> judge_with_proofs(const Rules& rules, const KeyTable& table, Claims claims,
                                       const SignatureJudge& judge) {
  std::vector<Verdict> verdicts = judge(rules, claims);

  // A committee repeats its proofs in every claim, so each distinct one is verified once.
  std::map<std::pair<PublicKey, Bytes>, std::vector<Verdict*>> dependents;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const ClaimView& claim = claims[i];
    if (verdicts[i] != Verdict::valid) continue;
    verdicts[i] = judge_by_table(rules, table, claim);
    for (std::size_t k = 0; verdicts[i] == Verdict::valid && k < claim.proof_count(); ++k) {
      if (!claim.proof(k).empty())
        dependents[{claim.copy_of_key(k), copy_of(claim.proof(k))}].push_back(&verdicts[i]);
    }
  }
  if (dependents.empty()) return verdicts;

  std::vector<Claim> possessions;
  possessions.reserve(dependents.size());
  for (const auto& [proof, its_verdicts] : dependents) {
    possessions.push_back(claim_of_possession(proof.first, proof.second));
  }
  const std::vector<Verdict> outcomes = judge(rules.for_proofs(), views_of(possessions));
  auto outcome = outcomes.begin();
  for (const auto& [proof, its_verdicts] : dependents) {
    if (*outcome++ == Verdict::valid) continue;
    for (Verdict* verdict : its_verdicts) *verdict = Verdict::proof_invalid;
  }
  return verdicts;
}

}  // namespace pairbatch::signature
