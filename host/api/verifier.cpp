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

namespace {

void require_whole(const ClaimArrays& claims) {
  const auto is_there = [&](const void* rows, std::size_t width) {
    return rows != nullptr || claims.count == 0 || width == 0;
  };
  require(claims.keys == nullptr || claims.key_indices == nullptr,
          "the claims have both keys and key_indices");
  require(claims.key_indices != nullptr || is_there(claims.keys, claims.key_bytes),
          "the claims have no keys");
  require(is_there(claims.messages, claims.message_bytes) &&
              is_there(claims.signatures, claims.signature_bytes),
          "the claims have no messages, or no signatures");
}

// A device that is caught wrong may have passed a bad key earlier, and any device would then use
// it.
void require_trusted_keys(const scheduler::Scheduler& scheduler, std::size_t doubts_at_first_load) {
  if (scheduler.devices_in_doubt() <= doubts_at_first_load) return;
  throw scheduler::RequestFailure(
      ErrorCode::wrong_result,
      "a device that may have validated the loaded keys was caught in a wrong value; "
      "load them again, without that device");
}

// As Loan, for arrays.
struct LentArrays {
  explicit LentArrays(const ClaimArrays& given) : arrays(given) {
    if (!is_interruptible()) return;
    const auto keep = [&](const void*& rows, std::size_t width) {
      if (rows != nullptr)
        rows = copies
                   .emplace_back(
                       copy_of({static_cast<const std::uint8_t*>(rows), arrays.count * width}))
                   .data();
    };
    keep(arrays.keys, arrays.key_bytes);
    keep(arrays.key_indices, sizeof(std::uint64_t));
    keep(arrays.messages, arrays.message_bytes);
    keep(arrays.signatures, arrays.signature_bytes);
  }

  ClaimArrays arrays;
  std::vector<Bytes> copies;
};

}  // namespace

Suite with_tags(const Suite& suite) { return Rules(suite).suite; }

struct Verifier::State {
  State(Context::State& its_context, const Suite& suite, std::size_t cached_keys)
      : context(its_context),
        rules(suite),
        table(std::make_shared<signature::KeyTable>(
            groups::GroupPrograms::of(rules.curve, rules.key_side()).group, most_loaded_keys)),
        known(std::make_shared<signature::KnownKeys>(table, cached_keys)),
        claims(job_for_claims(rules)) {}

  PreparedJob job_on_devices(const Recipe& recipe) {
    return context.new_job(context.pairing_job(rules.curve, {}).engines, recipe);
  }

  PreparedJob job_for_claims(const Rules& its_rules) {
    return job_on_devices(
        {[&] { return guarded(verification_plan(its_rules, known)); },
         [&] { return verification_on_reference(its_rules, table, context.pool.threads()); }});
  }

  Plan guarded(Plan plan) {
    plan.run = [&scheduler = context.scheduler, doubts = doubts_at_first_load,
                run = std::move(plan.run)](Executor& executor, pairing::Shape shape,
                                           const Rows& records) {
      require_trusted_keys(scheduler, *doubts);
      return run(executor, shape, records);
    };
    return plan;
  }

  std::vector<Verdict> verify(const PreparedJob& job, std::span<const Claim> given, bool at_once) {
    const Loan loan(given);
    const auto buffers = buffers_of(signature::views_of(loan.items), 1, loan.owner);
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
        verify(job_for_claims(rules.for_proofs()), possessions, /*at_once=*/true);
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
  std::shared_ptr<signature::KnownKeys> known;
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

std::vector<Verdict> Verifier::verify_arrays(const ClaimArrays& claims) {
  require_whole(claims);
  const auto lent = std::make_shared<const LentArrays>(claims);
  const auto buffers = buffers_of(signature::views_of(lent->arrays), 1, lent);
  state_->context.run(state_->claims, buffers);
  return verdicts_of(buffers.results);
}

void Verifier::verify_on_card(std::string_view device, const ClaimArrays& claims, void* verdicts) {
  const auto store = [&](Executor& executor, const Array& to, const std::vector<Verdict>& found) {
    const Rows codes = executor.stage(to.count, 1);
    std::ranges::copy(found, codes.as<Verdict>().begin());
    executor.store(executor.upload(codes), to);
  };
  for (const void* given : {claims.keys, claims.key_indices, claims.messages, claims.signatures}) {
    require(claims.count == 0 || given == nullptr || given != verdicts,
            "the claims and the verdicts overlap");
  }
  // Fresh memory is often zero, which would read as valid to a caller that missed a failure.
  using PartOf = Context::State::PartOf;
  state_->context.run_on_card(state_->claims, device, claims.count,
                              [&](Executor& executor, const PartOf& part_of) {
                                const Array to = part_of(verdicts, 1);
                                store(executor, to, std::vector(to.count, Verdict{255}));
                              });

  require_whole(claims);
  const Rules& rules = state_->rules;
  const bool has_indices = claims.key_indices != nullptr;
  const std::size_t key_bytes =
      groups::GroupPrograms::of(rules.curve, rules.key_side()).group.compressed_bytes();
  const std::size_t signature_bytes =
      groups::GroupPrograms::of(rules.curve, rules.signature_side()).group.compressed_bytes();
  require(claims.count == 0 || ((has_indices || claims.key_bytes == key_bytes) &&
                                claims.signature_bytes == signature_bytes),
          "under this suite, keys have {} bytes and signatures {}", key_bytes, signature_bytes);
  require_trusted_keys(state_->context.scheduler, *state_->doubts_at_first_load);
  state_->context.run_on_card(state_->claims, device, claims.count,
                              [&](Executor& executor, const PartOf& part_of) {
                                const signature::ResidentClaims part = {
                                    has_indices ? part_of(claims.key_indices, sizeof(std::uint64_t))
                                                : part_of(claims.keys, key_bytes),
                                    has_indices, part_of(claims.messages, claims.message_bytes),
                                    part_of(claims.signatures, signature_bytes)};
                                store(executor, part_of(verdicts, 1),
                                      verify_resident(executor, rules, *state_->known, part));
                              });
}

std::optional<Ticket> Verifier::submit(std::vector<Claim> claims, const SubmitOptions& options) {
  const auto kept = std::make_shared<const std::vector<Claim>>(std::move(claims));
  return state_->context.submit(state_->claims, buffers_of(signature::views_of(*kept), 1, kept),
                                options);
}

}  // namespace pairbatch
