#include <optional>

#include <pairbatch/verifier.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/possession.hpp"
#include "host/protocols/verification.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

using signature::JudgedKey;
using signature::KeyHandle;

Suite with_tags(const Suite& suite) { return signature::Rules(suite).suite; }

struct Verifier::State {
  // All that rests on what the devices have computed so far.
  struct Findings {
    Findings(State& verifier, std::size_t in_doubt)
        : devices_in_doubt(in_doubt), table(most_loaded_keys, verifier.cached_keys) {
      if (verifier.context.pool.is_reference_alone()) return;
      engines.emplace(verifier.rules, table,
                      verifier.context.runner_for(verifier.rules.toolkit.curve));
    }

    std::size_t devices_in_doubt;  // when the first was made
    signature::KeyTable table;
    std::optional<signature::Verification> engines;
  };

  State(Context::State& its_context, const Suite& suite, std::size_t most_cached)
      : context(its_context), rules(suite), proof_rules(rules), cached_keys(most_cached) {
    proof_rules.suite.scheme = "pop";
    findings = std::make_shared<Findings>(*this, context.devices_in_doubt());
  }

  // A device that is caught wrong may have passed a bad key earlier, so the findings start afresh.
  std::shared_ptr<Findings> sound_findings() {
    const std::size_t in_doubt = context.devices_in_doubt();
    std::unique_lock lock(findings_mutex);
    if (findings->devices_in_doubt >= in_doubt) return findings;
    if (findings->table.has_loaded_keys()) {
      throw Error(ErrorCode::wrong_result,
                  "a device that may have validated the loaded keys was caught in a wrong value; "
                  "load them again, without that device");
    }
    lock.unlock();
    auto fresh = std::make_shared<Findings>(*this, in_doubt);
    lock.lock();
    if (findings->devices_in_doubt < in_doubt) findings = std::move(fresh);
    return findings;
  }

  // The reference has no table, so it is given the bytes of loaded keys.
  std::vector<Verdict> ask_reference(const Findings& known, std::vector<Claim> claims,
                                     const signature::Rules& forms) {
    for (Claim& claim : claims) {
      for (PublicKey& key : claim.keys) {
        const KeyHandle found = known.table.find(key);
        if (found && found->verdict != Verdict::key_unknown) key = found->compressed;
      }
    }
    return context.judge_for(rules.toolkit.curve).verify(forms.suite, claims);
  }

  // For the reference, a key is good if it gets past it, to a signature that is missing.
  std::vector<KeyHandle> judge_keys(const Findings& known, std::span<const Bytes> keys) {
    if (known.engines) {
      return known.engines->judge_keys(std::vector<signature::View>(keys.begin(), keys.end()));
    }
    std::vector<Claim> claims;
    for (const Bytes& key : keys) claims.push_back({.keys = {key}, .messages = {{}}});
    std::vector<KeyHandle> judged;
    for (const Verdict verdict : ask_reference(known, std::move(claims), rules)) {
      judged.push_back(std::make_shared<const JudgedKey>(
          JudgedKey{verdict == Verdict::signature_malformed ? Verdict::valid : verdict,
                    verdict == Verdict::key_malformed ? Bytes() : keys[judged.size()]}));
    }
    return judged;
  }

  // The signatures alone, without the claims' proofs.
  std::vector<Verdict> judge_signatures(const Findings& known, std::span<const Claim> claims,
                                        const signature::Rules& forms) {
    if (!known.engines) return ask_reference(known, {claims.begin(), claims.end()}, forms);
    std::vector<Verdict> verdicts = known.engines->verify(claims, forms);
    if (context.devices_in_doubt() > known.devices_in_doubt) return verdicts;  // to be redone
    context.spot_check(verdicts, [&](std::span<const std::size_t> chosen) {
      return ask_reference(known, items_at(chosen, claims), forms);
    });
    return verdicts;
  }

  signature::ProofJudge proof_judge(const Findings& known) {
    return [this, &known](std::span<const Claim> proofs) {
      return judge_signatures(known, proofs, proof_rules);
    };
  }

  Context::State& context;
  signature::Rules rules;
  signature::Rules proof_rules;
  std::size_t cached_keys;
  std::mutex findings_mutex;
  std::shared_ptr<Findings> findings;
};

Verifier::Verifier(Context& context, const Suite& suite, std::size_t cached_keys)
    : state_(std::make_unique<State>(*context.state_, suite, cached_keys)) {}
Verifier::Verifier(Verifier&& other) noexcept = default;
Verifier& Verifier::operator=(Verifier&& other) noexcept = default;
Verifier::~Verifier() = default;

std::vector<Verdict> Verifier::load_keys(std::span<const Bytes> keys,
                                         std::span<const Bytes> proofs) {
  require(proofs.empty() || proofs.size() == keys.size(),
          "{} keys have {} proofs; give one for each, which may be empty, or none", keys.size(),
          proofs.size());
  std::shared_ptr<State::Findings> known;
  const std::vector<KeyHandle> judged = state_->context.redone_if_caught([&] {
    known = state_->sound_findings();
    known->table.require_room_for(keys.size());
    std::vector<KeyHandle> handles = state_->judge_keys(*known, keys);
    signature::judge_proofs(handles, proofs, state_->proof_judge(*known));
    return handles;
  });
  known->table.load(judged);
  std::vector<Verdict> verdicts(judged.size());
  std::ranges::transform(judged, verdicts.begin(), [](const KeyHandle& key) {
    return key->proof == signature::Proof::invalid ? Verdict::proof_invalid : key->verdict;
  });
  return verdicts;
}

std::vector<Verdict> Verifier::verify(std::span<const Claim> claims) {
  return state_->context.redone_if_caught([&] {
    const std::shared_ptr<const State::Findings> known = state_->sound_findings();
    std::vector<Verdict> verdicts = state_->judge_signatures(*known, claims, state_->rules);
    judge_proofs(state_->rules, known->table, claims, verdicts, state_->proof_judge(*known));
    return verdicts;
  });
}

}  // namespace pairbatch
