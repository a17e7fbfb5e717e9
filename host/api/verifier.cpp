#include <optional>

#include <pairbatch/verifier.hpp>

#include "host/api/context_state.hpp"
#include "host/signatures/verification.hpp"

namespace pairbatch {

using signature::JudgedKey;
using signature::KeyHandle;

Suite with_tags(const Suite& suite) { return signature::Rules(suite).suite; }

struct Verifier::State {
  State(Context::State& its_context, const Suite& suite, std::size_t cached_keys)
      : context(its_context), rules(suite), table(most_loaded_keys, cached_keys) {
    if (context.fleet.is_reference_alone()) return;
    engines.emplace(rules, table, context.runner_for(rules.toolkit.curve));
  }

  // The reference has no table, so it is given the bytes of loaded keys.
  std::vector<Verdict> ask_reference(std::vector<Claim> claims) {
    for (Claim& claim : claims) {
      for (PublicKey& key : claim.keys) {
        const KeyHandle known = table.find(key);
        if (known && known->verdict != Verdict::key_unknown) key = known->compressed;
      }
    }
    return context.judge_for(rules.toolkit.curve).verify(rules.suite, claims);
  }

  // A key is good if the reference gets past it, to a signature that is missing.
  std::vector<KeyHandle> ask_reference(std::span<const Bytes> keys) {
    std::vector<Claim> claims;
    for (const Bytes& key : keys) claims.push_back({.keys = {key}, .messages = {{}}});
    std::vector<KeyHandle> judged;
    for (const Verdict verdict : ask_reference(std::move(claims))) {
      judged.push_back(std::make_shared<const JudgedKey>(
          JudgedKey{verdict == Verdict::signature_malformed ? Verdict::valid : verdict,
                    verdict == Verdict::key_malformed ? Bytes() : keys[judged.size()]}));
    }
    return judged;
  }

  Context::State& context;
  signature::Rules rules;
  signature::KeyTable table;
  std::optional<signature::Verification> engines;
};

Verifier::Verifier(Context& context, const Suite& suite, std::size_t cached_keys)
    : state_(std::make_unique<State>(*context.state_, suite, cached_keys)) {}
Verifier::Verifier(Verifier&& other) noexcept = default;
Verifier& Verifier::operator=(Verifier&& other) noexcept = default;
Verifier::~Verifier() = default;

std::vector<Verdict> Verifier::load_keys(std::span<const Bytes> keys) {
  state_->table.require_room_for(keys.size());
  const std::vector<KeyHandle> judged =
      state_->engines
          ? state_->engines->judge_keys(std::vector<signature::View>(keys.begin(), keys.end()))
          : state_->ask_reference(keys);
  state_->table.load(judged);
  std::vector<Verdict> verdicts(judged.size());
  std::ranges::transform(judged, verdicts.begin(), &JudgedKey::verdict);
  return verdicts;
}

std::vector<Verdict> Verifier::verify(std::span<const Claim> claims) {
  if (!state_->engines) return state_->ask_reference(std::vector(claims.begin(), claims.end()));
  std::vector<Verdict> verdicts = state_->engines->verify(claims);
  state_->context.spot_check(verdicts, [&](std::span<const std::size_t> chosen) {
    return state_->ask_reference(items_at(chosen, claims));
  });
  return verdicts;
}

}  // namespace pairbatch
