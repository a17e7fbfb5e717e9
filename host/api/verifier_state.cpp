#include "host/api/verifier_state.hpp"

#include "host/protocols/possession.hpp"
#include "host/protocols/reference_verdicts.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

using signature::PointRows;
using signature::Proof;
using signature::Rules;

namespace {

void require_no_new_doubts(const scheduler::Scheduler& scheduler, std::size_t earlier_doubts) {
  if (scheduler.devices_in_doubt() <= earlier_doubts) return;
  throw RequestFailure(ErrorCode::wrong_result,
                       "a device that may have validated the loaded keys or decoded points was "
                       "caught in a wrong value; load them again, without that device");
}

}  // namespace

Verifier::State::State(Context::State& its_context, const Suite& suite, std::size_t cached_keys)
    : context(its_context),
      table(std::make_shared<signature::KeyTable>(Rules(suite))),
      known(std::make_shared<signature::KnownKeys>(table, cached_keys)),
      claims(job_for_claims(rules)) {}

void Verifier::State::require_trusted_points() const {
  home.require_this_one();
  require_no_new_doubts(context.scheduler, *doubts_when_first_kept);
}

PreparedJob Verifier::State::job_on_devices(const Recipe& recipe) {
  return context.new_job(context.pairing_job(rules.curve, {}).engines, recipe);
}

PreparedJob Verifier::State::job_for_claims(const Rules& its_rules) {
  const auto guarded_plan = [&] {
    Plan plan = verification_plan(its_rules, known);
    plan.run = [&scheduler = context.scheduler, doubts = doubts_when_first_kept,
                run = std::move(plan.run)](Executor& executor, pairing::Shape shape,
                                           const Rows& records) {
      require_no_new_doubts(scheduler, *doubts);
      return run(executor, shape, records);
    };
    return plan;
  };
  return job_on_devices(
      {guarded_plan,
       [&] { return verification_on_reference(its_rules, table, context.pool.threads()); }});
}

std::vector<Verdict> Verifier::State::verify(const PreparedJob& job, std::span<const Claim> given,
                                             Priority priority) {
  const Loan loan(given);
  const auto buffers = buffers_of(signature::views_of(loan.items), 1, loan.owner);
  context.run(job, buffers, priority);
  return verdicts_of(buffers.results);
}

Bytes Verifier::State::decode(const PointRows& rows, std::span<const Bytes> compressed,
                              Priority priority) {
  home.require_this_one();
  std::unique_lock lock(making_);
  PreparedJob& job = decoding_[rows.role];
  if (!job.job) {
    job = job_on_devices(
        {[&] { return decoding_plan(rows); },
         [&] { return decoding_on_reference(rules, rows.role, context.pool.threads()); }});
  }
  lock.unlock();
  const Loan loan(compressed);
  const auto buffers =
      buffers_of(std::vector<View>(loan.items.begin(), loan.items.end()), rows.bytes, loan.owner);
  context.run(job, buffers, priority);
  return copy_of(buffers.results);
}

std::vector<Point> Verifier::State::points_of(const PointRows& rows,
                                              std::span<const Bytes> compressed,
                                              Priority priority) {
  const Bytes decoded = decode(rows, compressed, priority);
  std::vector<Point> points(compressed.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const View row = View(decoded).subspan(i * rows.bytes, rows.bytes);
    points[i] = {copy_of(row), PointRows::verdict_of(row)};
  }
  return points;
}

void Verifier::State::judge_proofs(std::span<std::uint8_t> key_rows,
                                   std::span<const Bytes> proofs) {
  std::vector<std::span<std::uint8_t>> owners;
  std::vector<Claim> possessions;
  for (std::size_t i = 0; i < proofs.size(); ++i) {
    const std::span row = key_rows.subspan(i * table->rows.bytes, table->rows.bytes);
    if (PointRows::verdict_of(row) != Verdict::valid || proofs[i].empty()) continue;
    owners.push_back(row);
    possessions.push_back(signature::claim_of_possession(Point{copy_of(row)}, proofs[i]));
  }
  if (possessions.empty()) return;
  std::unique_lock lock(making_);
  if (!proofs_) proofs_ = job_for_claims(rules.for_proofs());
  lock.unlock();
  const std::vector<Verdict> verdicts = verify(*proofs_, possessions, Priority::background);
  for (std::size_t i = 0; i < owners.size(); ++i)
    PointRows::set_proof(owners[i], verdicts[i] == Verdict::valid ? Proof::valid : Proof::invalid);
}

Aggregated Verifier::State::verify_and_aggregate(signature::Claims given, Priority priority) {
  std::vector<Claim> copies;
  std::vector<std::size_t> undecoded;
  std::vector<Bytes> compressed;
  for (const signature::ClaimView& claim : given) {
    if (!claim.has_decoded_signature()) {
      undecoded.push_back(copies.size());
      compressed.push_back(copy_of(claim.signature()));
    }
    copies.push_back(claim.copy());
  }
  Aggregated found = {context.redone_if_caught([&] {
    for (auto place = undecoded.begin();
         Point & point : points_of(signatures, compressed, priority))
      copies[*place++].decoded_signature = std::move(point);
    return verify(claims, copies, priority);
  })};
  std::vector<View> valid;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    if (found.verdicts[i] == Verdict::valid) valid.emplace_back(copies[i].decoded_signature.opaque);
  }
  if (!valid.empty()) found.signature = sum(valid);
  return found;
}

// An addition takes a microsecond, so no device would repay the way to it.
Bytes Verifier::State::sum(std::span<const View> signature_points) {
  require(!signature_points.empty(), "an aggregate needs at least one signature");
  require_trusted_points();
  std::unique_lock lock(making_);
  if (!local_) local_ = DeviceEngine::local(rules.curve.field);
  groups::GroupPrograms::of(rules.curve, groups::Kind::g1).self_test_once(local_);
  lock.unlock();

  Executor executor(*local_);
  const groups::GroupSteps steps(executor, signatures.programs);
  const Rows elements = executor.stage(signature_points.size(), steps.group.element_bytes());
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const View row = signatures.row_of(signature_points[i]);
    const Verdict verdict = PointRows::verdict_of(row);
    require(verdict == Verdict::valid, "at index {}, {}", i, describe(verdict));
    signatures.copy_element(row, elements[i]);
  }
  return steps.encode(steps.sums(steps.read(executor.upload(elements)).members, {elements.size()}))
      .front();
}

}  // namespace pairbatch
