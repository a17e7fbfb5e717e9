#include "host/server/operations.hpp"

#include <fmt/format.h>

#include "host/protocols/rules.hpp"
#include "host/protocols/tags.hpp"
#include "host/runtime/names.hpp"
#include "host/support/bytes.hpp"

namespace pairbatch::server {

// The request's own words are left out: they may be long, and a status must be short.
grpc::Status not_served(std::string_view what, std::string_view served) {
  return {grpc::FAILED_PRECONDITION,
          fmt::format("the request is for another {}: this server's is {}", what, served)};
}

bool names_another(const std::string& asked, const std::string& served) {
  const pairing::Curve* const named = built_in_curve(asked);
  return !asked.empty() && (named == nullptr ? asked : named->name) != served;
}

void warm_up(const std::optional<Ticket>& urgent) { static_cast<void>(urgent.value().results()); }

Tally put_verdicts(std::span<const Verdict> verdicts,
                   google::protobuf::RepeatedPtrField<v1::Verdict>& to) {
  Tally tally;
  for (const Verdict verdict : verdicts) {
    to.Add(to_wire(verdict));
    ++(verdict == Verdict::valid ? tally.valid : tally.invalid[name_of(verdict)]);
  }
  return tally;
}

ServedSuite::ServedSuite(const Suite& suite) {
  const signature::Rules rules(suite);
  suite_ = rules.suite;
  suite_.hash = name_of(rules.hash);
  usual_ = signature::with_default_tags({suite_.curve, suite_.scheme, suite_.keys_in}, rules.curve,
                                        rules.hash);
}

grpc::Status ServedSuite::vet(const v1::Suite& named) const {
  const Suite asked = from_wire(named);
  if (names_another(asked.curve, suite_.curve)) return not_served("curve", suite_.curve);
  if (asked.scheme != suite_.scheme) return not_served("scheme", suite_.scheme);
  if (asked.keys_in != suite_.keys_in) return not_served("group of keys", suite_.keys_in);
  if ((asked.tag.empty() ? usual_ : asked).tag != suite_.tag) return not_served("tag", suite_.tag);
  if ((asked.proof_tag.empty() ? usual_ : asked).proof_tag != suite_.proof_tag) {
    return not_served("tag of proofs", suite_.proof_tag);
  }
  const std::string_view hash =
      asked.hash.empty() ? name_of(signature::hash_named_in({asked.tag, asked.proof_tag}))
                         : asked.hash;
  if (hash != suite_.hash) return not_served("hash", suite_.hash);
  return {};
}

Verify::Verify(Verifier& verifier, const Suite& suite, bool trusts_table)
    : verifier_(verifier), suite_(suite), trusts_table_(trusts_table) {
  std::vector<Claim> claims = ClaimSampler(suite, 1, 40).next(48);
  claims.back().signature = claims.front().signature;
  warm_up(verifier.submit(claims, {.urgent = true}));
  for (int i = 0; i < 2;
       ++i)  // one claim takes other kernels, and so does a key that is remembered
    warm_up(verifier.submit(ClaimSampler(suite, 2).next(1), {.urgent = true}));
}

grpc::Status Verify::vet(const Request& request) const {
  return request.has_suite() ? suite_.vet(request.suite()) : grpc::Status();
}

std::size_t Verify::cost(const Request& request) {
  std::size_t total = 0;
  for (const v1::Claim& claim : request.claims()) total += cost_of(claim);
  return total;
}

std::optional<Ticket> Verify::submit(const Request& request, const SubmitOptions& how) const {
  std::vector<Claim> claims;
  for (const v1::Claim& claim : request.claims())
    claims.push_back(from_wire(claim, trusts_table_ || request.trust_keys()));
  return verifier_.submit(std::move(claims), how);
}

Check::Check(Context& context, std::string curve) : context_(context), curve_(std::move(curve)) {
  try {
    const Bytes identities(384);  // a whole number of pairs under either EIP
    warm_up(context.submit_check(curve_, {identities}, {.urgent = true}));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_argument) throw;
    has_an_eip_ = {grpc::FAILED_PRECONDITION, error.what()};
  }
}

grpc::Status Check::vet(const Request& request) const {
  return names_another(request.curve(), curve_) ? not_served("curve", curve_) : has_an_eip_;
}

std::size_t Check::cost(const Request& request) {
  std::size_t total = 0;
  for (const std::string& input : request.inputs()) total += 1 + input.size() / 384;
  return total;
}

std::optional<Ticket> Check::submit(const Request& request, const SubmitOptions& how) const {
  std::vector<Bytes> inputs;
  for (const std::string& input : request.inputs()) inputs.emplace_back(input.begin(), input.end());
  return context_.submit_check(curve_, std::move(inputs), how);
}

Pair::Pair(Context& context, const std::string& curve, std::string pairing)
    : context_(context), curve_(pairbatch::curve(curve)), pairing_(std::move(pairing)) {
  context.prepare(curve, pairing_);
}

grpc::Status Pair::vet(const Request& request) const {
  if (names_another(request.curve(), curve_.name)) return not_served("curve", curve_.name);
  if (names_another(request.pairing(), pairing_)) return not_served("pairing", pairing_);
  if (request.records().size() % curve_.record_bytes == 0) return {};
  return {grpc::INVALID_ARGUMENT,
          fmt::format("{} bytes are not a whole number of {} records, which have {} bytes each",
                      request.records().size(), curve_.name, curve_.record_bytes)};
}

std::size_t Pair::cost(const Request& request) const {
  return request.records().size() / curve_.record_bytes;
}

std::optional<Ticket> Pair::submit(const Request& request, const SubmitOptions& how) const {
  return context_.submit(curve_.name, pairing_, bytes_of(request.records()), how);
}

Tally Pair::answer(const Ticket& ticket, Response& response) const {
  const View results = ticket.results();
  response.set_results(results.data(), results.size());
  Tally tally;
  for (std::size_t at = 0; at < results.size(); at += curve_.result_bytes) {
    ++(static_cast<Status>(results[at]) == Status::ok ? tally.valid : tally.invalid["bad_record"]);
  }
  return tally;
}

}  // namespace pairbatch::server
