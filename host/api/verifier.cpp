#include <pairbatch/verifier.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/possession.hpp"
#include "host/protocols/reference_verdicts.hpp"
#include "host/protocols/verification.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

using signature::JudgedKey;
using signature::Proof;
using signature::Rules;

Suite with_tags(const Suite& suite) { return Rules(suite).suite; }

struct Verifier::State {
  State(Context::State& its_context, const Suite& suite, std::size_t cached_keys)
      : context(its_context),
        rules(suite),
        table(std::make_shared<signature::KeyTable>(
            groups::GroupPrograms::of(rules.curve, rules.key_side()).group, most_loaded_keys)),
        claims(job_for_claims(rules, cached_keys)) {}

  PreparedJob job_on_devices(const Recipe& recipe) {
    return context.new_job(context.pairing_job(rules.curve, {}).engines, recipe);
  }

  PreparedJob job_for_claims(const Rules& its_rules, std::size_t cached_keys) {
    return job_on_devices(
        {[&] {
           return guarded(verification_plan(
               its_rules, std::make_shared<signature::DeviceKeys>(table, cached_keys)));
         },
         [&] { return verification_on_reference(its_rules, table, context.pool.threads()); }});
  }

  // A device that is caught wrong may have passed a bad key earlier, and any device would then use
  // it.
  Plan guarded(Plan plan) {
    plan.run = [&scheduler = context.scheduler, doubts = doubts_at_first_load,
                run = std::move(plan.run)](Executor& executor, pairing::Shape shape,
                                           const Rows& records) {
      if (scheduler.devices_in_doubt() > *doubts) {
        throw scheduler::RequestFailure(
            ErrorCode::wrong_result,
            "a device that may have validated the loaded keys was caught in a wrong value; "
            "load them again, without that device");
      }
      return run(executor, shape, records);
    };
    return plan;
  }

  std::vector<Verdict> verify(const PreparedJob& job, std::span<const Claim> given, bool at_once) {
    const Loan loan(given);
    const auto buffers = buffers_of(signature::addresses_of(loan.items), 1, loan.owner);
    context.run(job, buffers, at_once);
    return verdicts_of(buffers.results);
  }

  // Each result is an element and a verdict.
  Bytes validate(std::span<const Bytes> keys) {
    const Loan loan(keys);
    const auto buffers = buffers_of(std::vector<View>(loan.items.begin(), loan.items.end()),
                                    rules.curve.element_bytes() + 1, loan.owner);
    context.run(job_on_devices(
                    {.plan = [&] { return key_validation_plan(rules); },
                     .on_reference =
                         [&] { return key_validation_on_reference(rules, context.pool.threads()); },
                     .can_be_checked = false}),
                buffers, /*at_once=*/true);
    return copy_of(buffers.results);
  }

  void judge_proofs(std::span<JudgedKey> keys, std::span<const Bytes> proofs) {
    std::vector<JudgedKey*> owners;
    std::vector<Claim> possessions;
    for (std::size_t i = 0; i < proofs.size(); ++i) {
      if (keys[i].verdict != Verdict::valid || proofs[i].empty()) continue;
      owners.push_back(&keys[i]);
      possessions.push_back(signature::claim_of_possession(copy_of(keys[i].compressed), proofs[i]));
    }
    if (possessions.empty()) return;
    const std::vector<Verdict> verdicts =
        verify(job_for_claims(rules.for_proofs(), 0), possessions, /*at_once=*/true);
    for (std::size_t i = 0; i < owners.size(); ++i) {
      owners[i]->proof = verdicts[i] == Verdict::valid ? Proof::valid : Proof::invalid;
    }
  }

  static constexpr std::size_t never_loaded = std::numeric_limits<std::size_t>::max();

  HomeProcess home;
  Context::State& context;
  Rules rules;
  std::shared_ptr<signature::KeyTable> table;
  std::shared_ptr<std::atomic<std::size_t>> doubts_at_first_load =
      std::make_shared<std::atomic<std::size_t>>(never_loaded);
  PreparedJob claims;
};

Verifier::Verifier(Context& context, const Suite& suite, std::size_t cached_keys)
    : state_(std::make_unique<State>(*context.state_, suite, cached_keys)) {}

Verifier::Verifier(Verifier&& other) noexcept = default;

Verifier& Verifier::operator=(Verifier&& other) noexcept {
  const Verifier old(std::move(*this));
  state_ = std::move(other.state_);
  return *this;
}

Verifier::~Verifier() {
  if (state_ && !state_->home.is_this_one()) leak(std::move(state_));
}

std::vector<Verdict> Verifier::load_keys(std::span<const Bytes> keys,
                                         std::span<const Bytes> proofs) {
  require(proofs.empty() || proofs.size() == keys.size(),
          "{} keys have {} proofs; give one for each, which may be empty, or none", keys.size(),
          proofs.size());
  state_->table->require_room_for(keys.size());
  std::size_t doubts = 0;
  Bytes results;
  const std::vector<JudgedKey> judged = state_->context.redone_if_caught([&] {
    doubts = state_->context.devices_in_doubt();
    results = state_->validate(keys);
    std::vector<JudgedKey> found;
    for (View rest = results; const Bytes& key : keys) {
      const View element = rest.first(state_->rules.curve.element_bytes());
      found.push_back({Verdict{rest[element.size()]}, key, element});
      rest = rest.subspan(element.size() + 1);
    }
    state_->judge_proofs(found, proofs);
    return found;
  });
  if (std::size_t expected = State::never_loaded; !keys.empty())
    state_->doubts_at_first_load->compare_exchange_strong(expected, doubts);
  state_->table->load(judged);

  std::vector<Verdict> verdicts(judged.size());
  std::ranges::transform(judged, verdicts.begin(), [](const JudgedKey& key) {
    return key.proof == Proof::invalid ? Verdict::proof_invalid : key.verdict;
  });
  return verdicts;
}

std::vector<Verdict> Verifier::verify(std::span<const Claim> claims) {
  return state_->verify(state_->claims, claims, /*at_once=*/false);
}

std::optional<Ticket> Verifier::submit(std::vector<Claim> claims, const SubmitOptions& options) {
  const auto kept = std::make_shared<const std::vector<Claim>>(std::move(claims));
  return state_->context.submit(state_->claims, buffers_of(signature::addresses_of(*kept), 1, kept),
                                options);
}

}  // namespace pairbatch
