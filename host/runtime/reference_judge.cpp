#include "host/runtime/reference_judge.hpp"

#include <array>
#include <bit>
#include <mutex>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/runtime/group_facts.hpp"
#include "host/runtime/reference_command.hpp"
#include "host/support/child_pool.hpp"

namespace pairbatch {
namespace {

// The framing is that of reference/channel.hpp.
void put_number(Bytes& question, std::uint64_t number) {
  for (const auto byte : std::bit_cast<std::array<std::uint8_t, sizeof(number)>>(number)) {
    question.push_back(byte);
  }
}

template <class... Strings>
void put_strings(Bytes& question, const Strings&... strings) {
  ((put_number(question, strings.size()),
    question.insert(question.end(), strings.begin(), strings.end())),
   ...);
}

Bytes greeting_for(const pairing::Curve& curve) {
  const GroupFacts facts(curve);
  Bytes greeting;
  put_strings(greeting, facts.r.get_str(), facts.generators[0], facts.generators[1]);
  return greeting;
}

Bytes question_for(const Suite& suite, Hash hash, const Claim& claim) {
  Bytes question;
  put_number(question, static_cast<std::uint64_t>(claim.kind));
  put_number(question, static_cast<std::uint64_t>(hash));
  put_strings(question, suite.scheme, suite.keys_in, suite.tag, suite.proof_tag);
  put_number(question, claim.keys.size());
  for (const PublicKey& key : claim.keys) {
    const Bytes* bytes = std::get_if<Bytes>(&key);
    put_number(question, bytes == nullptr ? 0 : 1);
    if (bytes != nullptr) put_strings(question, *bytes);
  }
  put_number(question, claim.messages.size());
  for (const Bytes& message : claim.messages) put_strings(question, message);
  put_strings(question, claim.signature);
  return question;
}

}  // namespace

struct ReferenceJudge::State {
  State(const pairing::Curve& curve, std::size_t processes, const Bytes& greeting)
      : verifiers(reference_command({"verify-v2"}, curve), processes, greeting),
        checkers(reference_command({"check-v1"}, curve), processes, greeting),
        of_proofs(reference_command({"proof-v1"}, curve), processes, greeting) {}

  std::vector<Verdict> ask(ChildPool& pool, std::size_t count,
                           const std::function<Bytes(std::size_t)>& question) {
    Bytes answers(count);
    const std::scoped_lock lock(mutex);
    pool.ask(
        count, [&](std::size_t i, ChildProcess& child) { child.send(question(i)); }, answers);
    std::vector<Verdict> verdicts;
    for (const std::uint8_t answer : answers) {
      if (name_of(verdicts.emplace_back(Verdict{answer})) == "unknown") {
        throw Error(ErrorCode::device_failed,
                    fmt::format("the reference answered {}, which is no verdict", answer));
      }
    }
    return verdicts;
  }

  std::mutex mutex;
  ChildPool verifiers;
  ChildPool checkers;
  ChildPool of_proofs;
};

ReferenceJudge::ReferenceJudge(const pairing::Curve& curve, std::size_t processes)
    : state_(std::make_unique<State>(curve, std::max<std::size_t>(processes, 1),
                                     greeting_for(curve))) {}

ReferenceJudge::~ReferenceJudge() = default;

std::vector<Verdict> ReferenceJudge::verify(const Suite& suite, Hash hash,
                                            std::span<const Claim> claims) {
  return state_->ask(state_->verifiers, claims.size(),
                     [&](std::size_t i) { return question_for(suite, hash, claims[i]); });
}

std::vector<Verdict> ReferenceJudge::check(std::span<const Bytes> inputs) {
  return state_->ask(state_->checkers, inputs.size(), [&](std::size_t i) {
    Bytes question;
    put_strings(question, inputs[i]);
    return question;
  });
}

std::vector<Verdict> ReferenceJudge::verify_proofs(std::span<const std::vector<Bytes>> questions) {
  return state_->ask(state_->of_proofs, questions.size(), [&](std::size_t i) {
    Bytes question;
    for (const Bytes& string : questions[i]) put_strings(question, string);
    return question;
  });
}

}  // namespace pairbatch
