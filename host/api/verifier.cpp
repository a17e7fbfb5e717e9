#include <pairbatch/verifier.hpp>

#include "host/api/lent_arrays.hpp"
#include "host/api/verifier_state.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

using signature::PointRows;

static_assert(Verifier::most_loaded_keys == signature::KeyFile::most_rows);

Suite with_tags(const Suite& suite) { return signature::Rules(suite).suite; }

Widths widths_of(const Suite& suite) {
  const signature::Rules rules(suite);
  const PointRows keys(rules, signature::Role::key);
  const PointRows signatures(rules, signature::Role::signature);
  return {keys.programs.group.compressed_bytes(), signatures.programs.group.compressed_bytes(),
          keys.bytes, signatures.bytes};
}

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

std::vector<Verdict> Verifier::verify(std::span<const Claim> claims, Priority priority) {
  return state_->verify(state_->claims, claims, priority);
}

std::vector<Verdict> Verifier::verify_arrays(const ClaimArrays& claims, Priority priority) {
  const auto lent = std::make_shared<const LentArrays>(claims, is_interruptible());
  const auto buffers = buffers_of(signature::views_of(lent->arrays), 1, lent);
  state_->context.run(state_->claims, buffers, priority);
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

  require(claims.kinds == nullptr && claims.key_offsets == nullptr &&
              claims.message_offsets == nullptr && claims.proofs == nullptr &&
              !claims.keys_are_points && !claims.signatures_are_points,
          "claims on a card are single ones, with compressed points and messages of one length");
  const LentArrays checked(claims, /*must_copy=*/false);
  const bool has_indices = claims.key_indices != nullptr;
  const std::size_t key_bytes = state_->table->rows.programs.group.compressed_bytes();
  const std::size_t signature_bytes = state_->signatures.programs.group.compressed_bytes();
  require(claims.count == 0 || ((has_indices || claims.key_bytes == key_bytes) &&
                                claims.signature_bytes == signature_bytes),
          "under this suite, keys have {} bytes and signatures {}", key_bytes, signature_bytes);
  state_->require_trusted_points();
  state_->context.run_on_card(
      state_->claims, device, claims.count, [&](Executor& executor, const PartOf& part_of) {
        const signature::ResidentClaims part = {
            has_indices ? part_of(claims.key_indices, sizeof(std::uint64_t))
                        : part_of(claims.keys, key_bytes),
            has_indices, part_of(claims.messages, claims.message_bytes),
            part_of(claims.signatures, signature_bytes)};
        store(executor, part_of(verdicts, 1),
              verify_resident(executor, state_->rules, *state_->known, part));
      });
}

std::optional<Ticket> Verifier::submit(std::vector<Claim> claims, const SubmitOptions& options) {
  const auto kept = std::make_shared<const std::vector<Claim>>(std::move(claims));
  return state_->context.submit(state_->claims, buffers_of(signature::views_of(*kept), 1, kept),
                                options);
}

std::optional<Ticket> Verifier::submit_arrays(const ClaimArrays& claims,
                                              const SubmitOptions& options) {
  const auto kept = std::make_shared<const LentArrays>(claims, /*must_copy=*/true);
  return state_->context.submit(state_->claims,
                                buffers_of(signature::views_of(kept->arrays), 1, kept), options);
}

Aggregated Verifier::verify_and_aggregate(std::span<const Claim> claims, Priority priority) {
  return state_->verify_and_aggregate(signature::views_of(claims), priority);
}

Aggregated Verifier::verify_and_aggregate_arrays(const ClaimArrays& claims, Priority priority) {
  const LentArrays checked(claims, /*must_copy=*/false);
  return state_->verify_and_aggregate(signature::views_of(checked.arrays), priority);
}

std::vector<Point> Verifier::decode_keys(std::span<const Bytes> keys, Priority priority) {
  return state_->kept_on_trust(
      [&] { return state_->points_of(state_->table->rows, keys, priority); });
}

std::vector<Point> Verifier::decode_signatures(std::span<const Bytes> signatures,
                                               Priority priority) {
  return state_->kept_on_trust(
      [&] { return state_->points_of(state_->signatures, signatures, priority); });
}

Bytes Verifier::aggregate(std::span<const Point> signatures) {
  std::vector<View> rows;
  rows.reserve(signatures.size());
  for (const Point& each : signatures) rows.emplace_back(each.opaque);
  return state_->sum(rows);
}

LoadedKeys Verifier::load_keys(std::span<const Bytes> keys, std::span<const Bytes> proofs,
                               std::optional<std::size_t> expected_index) {
  constexpr std::size_t keys_in_a_request = 65536;  // whose proofs' claims take 30 MB
  require(proofs.empty() || proofs.size() == keys.size(),
          "{} keys have {} proofs; give one for each, which may be empty, or none", keys.size(),
          proofs.size());
  require(keys.size() <= most_loaded_keys - key_count(), "at most {} keys can be loaded",
          most_loaded_keys);
  const PointRows& format = state_->table->rows;
  Bytes rows = state_->kept_on_trust([&] {
    Bytes all;
    all.reserve(keys.size() * format.bytes);
    for (std::size_t first = 0; first < keys.size(); first += keys_in_a_request) {
      const std::size_t count = std::min(keys_in_a_request, keys.size() - first);
      Bytes some = state_->decode(format, keys.subspan(first, count), Priority::background);
      if (!proofs.empty()) state_->judge_proofs(some, proofs.subspan(first, count));
      append(all, some);
    }
    return all;
  });

  LoadedKeys loaded;
  for (View rest = rows; !rest.empty(); rest = rest.subspan(format.bytes)) {
    const bool is_disproved = PointRows::proof_of(rest) == signature::Proof::invalid;
    loaded.push_back(is_disproved ? Verdict::proof_invalid : PointRows::verdict_of(rest));
  }
  loaded.first_index = state_->table->append(rows, expected_index);
  return loaded;
}

void Verifier::save_keys(const std::string& path) const {
  state_->require_trusted_points();
  state_->table->save(path);
}

void Verifier::open_keys(const std::string& path, bool may_append) {
  state_->home.require_this_one();
  state_->table->open(path, may_append);
}

std::size_t Verifier::key_count() const {
  state_->home.require_this_one();
  return state_->table->catch_up();
}

}  // namespace pairbatch
