#include <pairbatch/proofs.hpp>

#include "host/api/context_state.hpp"
#include "host/protocols/groth16.hpp"
#include "host/protocols/kzg.hpp"

namespace pairbatch {

// A job whose items point to records, and whose results are verdicts. The owner is Context::State,
// which only its friends may name.
template <class Record, class Owner>
struct VerdictJob {  // NOLINT(misc-use-internal-linkage): each State, which is not, holds one
  template <class Subject>
  VerdictJob(Owner& owner, const pairing::Curve& curve,
             const std::shared_ptr<const Subject>& subject)
      : context(owner),
        job(owner.new_job(owner.pairing_job(curve, {}).engines,
                          {[&] { return plan_for(subject); },
                           [&] { return on_reference(subject, owner.pool.threads()); }})) {}

  static scheduler::Request::Buffers buffers_for(std::span<const Record> records,
                                                 std::shared_ptr<const void> owner) {
    std::vector<const Record*> items(records.size());
    std::ranges::transform(records, items.begin(), [](const Record& each) { return &each; });
    return buffers_of(std::move(items), 1, std::move(owner));
  }

  std::vector<Verdict> verify(std::span<const Record> records, Priority priority) {
    const Loan loan(records);
    const scheduler::Request::Buffers buffers = buffers_for(loan.items, loan.owner);
    context.run(job, buffers, priority);
    return verdicts_of(buffers.results);
  }

  std::optional<Ticket> submit(std::vector<Record> records, const SubmitOptions& options) {
    const auto kept = std::make_shared<const std::vector<Record>>(std::move(records));
    return context.submit(job, buffers_for(*kept, kept), options);
  }

  Owner& context;
  PreparedJob job;
};

struct Groth16Verifier::State {
  std::shared_ptr<const groth16::Key> key;
  VerdictJob<Groth16Proof, Context::State> proofs;
};

Groth16Verifier::Groth16Verifier(Context& context, std::span<const std::uint8_t> key,
                                 std::string_view encoding, bool allow_insecure) {
  const auto valid = std::make_shared<const groth16::Key>(
      groth16::validated_key(groth16::read_key(key, encoding), allow_insecure));
  state_ = std::make_unique<State>(State{valid, {*context.state_, *valid->curve, valid}});
}

Groth16Verifier::Groth16Verifier(Groth16Verifier&& other) noexcept = default;
Groth16Verifier& Groth16Verifier::operator=(Groth16Verifier&& other) noexcept = default;
Groth16Verifier::~Groth16Verifier() = default;

const std::string& Groth16Verifier::curve() const { return state_->key->curve->name; }
std::size_t Groth16Verifier::input_count() const { return state_->key->input_count(); }

std::vector<Verdict> Groth16Verifier::verify(std::span<const Groth16Proof> proofs,
                                             Priority priority) {
  return state_->proofs.verify(proofs, priority);
}

std::optional<Ticket> Groth16Verifier::submit(std::vector<Groth16Proof> proofs,
                                              const SubmitOptions& options) {
  return state_->proofs.submit(std::move(proofs), options);
}

struct KzgVerifier::State {
  VerdictJob<KzgOpenings, Context::State> records;
};

KzgVerifier::KzgVerifier(Context& context, std::optional<std::span<const std::uint8_t>> setup)
    : state_(std::make_unique<State>(
          State{{*context.state_, kzg::the_curve(),
                 std::make_shared<const kzg::Setup>(kzg::read_setup(setup))}})) {}

KzgVerifier::KzgVerifier(KzgVerifier&& other) noexcept = default;
KzgVerifier& KzgVerifier::operator=(KzgVerifier&& other) noexcept = default;
KzgVerifier::~KzgVerifier() = default;

std::vector<Verdict> KzgVerifier::verify(std::span<const KzgOpenings> records, Priority priority) {
  return state_->records.verify(records, priority);
}

std::optional<Ticket> KzgVerifier::submit(std::vector<KzgOpenings> records,
                                          const SubmitOptions& options) {
  return state_->records.submit(std::move(records), options);
}

}  // namespace pairbatch
