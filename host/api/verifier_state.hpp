#pragma once

#include <pairbatch/verifier.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/verification.hpp"

namespace pairbatch {

struct Verifier::State {
  State(Context::State& its_context, const Suite& suite, std::size_t cached_keys);

  std::vector<Verdict> verify(const PreparedJob& job, std::span<const Claim> given,
                              Priority priority);

  // A row of PointRows for each.
  Bytes decode(const signature::PointRows& rows, std::span<const Bytes> compressed,
               Priority priority);
  std::vector<Point> points_of(const signature::PointRows& rows, std::span<const Bytes> compressed,
                               Priority priority);

  // Sets the proof of each row that has one.
  void judge_proofs(std::span<std::uint8_t> key_rows, std::span<const Bytes> proofs);

  Aggregated verify_and_aggregate(signature::Claims given, Priority priority);
  Bytes sum(std::span<const View> signature_points);

  // For results that outlive the call. If a device that had a part in them is later caught in a
  // wrong value, every claim is refused, since any device would use what it found.
  template <class Call>
  auto kept_on_trust(const Call& call) {
    std::size_t doubts = 0;
    auto results = context.redone_if_caught([&] {
      doubts = context.devices_in_doubt();
      return call();
    });
    if (std::size_t expected = nothing_kept; !results.empty())
      doubts_when_first_kept->compare_exchange_strong(expected, doubts);
    return results;
  }
  void require_trusted_points() const;

  static constexpr std::size_t nothing_kept = std::numeric_limits<std::size_t>::max();

  HomeProcess home;
  Context::State& context;
  std::shared_ptr<signature::KeyTable> table;
  const signature::Rules& rules = table->rules;
  const signature::PointRows signatures{rules, signature::Role::signature};
  std::shared_ptr<std::atomic<std::size_t>> doubts_when_first_kept =
      std::make_shared<std::atomic<std::size_t>>(nothing_kept);
  std::shared_ptr<signature::KnownKeys> known;
  PreparedJob claims;

 private:
  PreparedJob job_on_devices(const Recipe& recipe);
  PreparedJob job_for_claims(const signature::Rules& its_rules);

  // These are made on first use.
  std::mutex making_;
  std::map<signature::Role, PreparedJob> decoding_;
  std::optional<PreparedJob> proofs_;
  std::shared_ptr<DeviceEngine> local_;
};

}  // namespace pairbatch
