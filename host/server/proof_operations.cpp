#include "host/server/proof_operations.hpp"

#include <numeric>

#include "host/encoding/element_codec.hpp"
#include "host/protocols/kzg.hpp"
#include "host/support/digest.hpp"

namespace pairbatch::server {
namespace {

std::string digest_of(View file) {
  const Digest digest = Hasher(Hash::sha_256).of({file});
  return {digest.begin(), digest.end()};
}

Bytes copied(const std::string& field) { return copy_of(bytes_of(field)); }

}  // namespace

// Another curve's kernels may have to be compiled, which its first request waits for.
Msm::Msm(Context& context, const std::string& curve)
    : g1_(context, curve, "g1"), g2_(context, curve, "g2") {
  if (!has_standards(curve)) return;
  for (Group* group : {&g1_, &g2_})
    warm_up(group->submit_msm(group->info().generator, group->info().r, std::array{1UL},
                              {.urgent = true}));
}

grpc::Status Msm::vet(const Request& request) const {
  const GroupInfo& info = g1_.info();  // both groups have its widths
  if (names_another(request.curve(), info.curve)) return not_served("curve", info.curve);
  if (!request.group().empty() && request.group() != "g1" && request.group() != "g2")
    return {grpc::INVALID_ARGUMENT, "the group is g1 or g2"};
  const std::size_t count = request.elements().size() / info.element_bytes;
  const bool fits = request.elements().size() == count * info.element_bytes &&
                    request.scalars().size() == count * info.scalar_bytes &&
                    std::ranges::all_of(request.lengths(),
                                        [&](std::uint64_t length) { return length <= count; }) &&
                    std::reduce(request.lengths().begin(), request.lengths().end()) == count;
  return fits ? grpc::Status()
              : grpc::Status(grpc::INVALID_ARGUMENT,
                             "the elements, the scalars and the lengths do not fit each other");
}

// A length that the request cannot hold is refused by vet().
std::size_t Msm::cost(const Request& request) {
  std::size_t total = 0;
  for (const std::uint64_t length : request.lengths())
    total += 1 + std::min(length, request.scalars().size()) / 8;
  return total;
}

std::optional<Ticket> Msm::submit(const Request& request, const SubmitOptions& how) {
  return (request.group() == "g2" ? g2_ : g1_)
      .submit_msm(bytes_of(request.elements()), bytes_of(request.scalars()),
                  std::vector<std::size_t>(request.lengths().begin(), request.lengths().end()),
                  how);
}

Tally Msm::answer(const Ticket& ticket, Response& response) const {
  const View results = ticket.results();
  response.set_results(results.data(), results.size());
  Tally tally;
  const std::size_t width = g1_.info().element_bytes + 1;
  for (std::size_t end = width; end <= results.size(); end += width)
    ++(results[end - 1] == 0 ? tally.valid : tally.invalid["bad_record"]);
  return tally;
}

VerifyGroth16::VerifyGroth16(Context& context, std::span<const Bytes> keys) {
  for (const Bytes& key : keys) {
    Groth16Verifier& verifier = by_digest_.try_emplace(digest_of(key), context, key).first->second;
    const Groth16Proof of_identities = {copied(R"({"a": [0, 0], "b": [0, 0, 0, 0], "c": [0, 0]})"),
                                        Bytes(32 * verifier.input_count())};
    warm_up(verifier.submit({of_identities}, {.urgent = true}));
  }
}

grpc::Status VerifyGroth16::vet(const Request& request) const {
  if (by_digest_.contains(request.key_sha256())) return {};
  return {grpc::FAILED_PRECONDITION,
          "this server has no --groth16-key whose file has that SHA-256"};
}

std::optional<Ticket> VerifyGroth16::submit(const Request& request, const SubmitOptions& how) {
  std::vector<Groth16Proof> proofs;
  for (const v1::Groth16Proof& each : request.proofs())
    proofs.push_back({copied(each.proof()), copied(each.inputs())});
  return by_digest_.at(request.key_sha256()).submit(std::move(proofs), how);
}

VerifyKzg::VerifyKzg(Context& context, const std::string& curve, const std::optional<Bytes>& setup)
    : digest_(setup ? digest_of(*setup) : "") {
  if (!setup && curve != kzg::the_curve().name) return;
  Bytes identity(kzg::point_bytes);
  identity.front() = 0xc0;
  const KzgOpenings of_zero = {KzgOpenings::Kind::points, identity, identity, Bytes(32), Bytes(32)};
  warm_up(verifier_.emplace(context, setup).submit({of_zero}, {.urgent = true}));
}

grpc::Status VerifyKzg::vet(const Request& request) const {
  if (!verifier_) return {grpc::FAILED_PRECONDITION, "KZG needs a server of bls12-381"};
  if (request.setup_sha256() != digest_)
    return {grpc::FAILED_PRECONDITION, "this server has another setup"};
  const auto has_a_kind = [](const v1::KzgOpenings& each) {
    return v1::KzgOpenings::Kind_IsValid(each.kind());
  };
  return std::ranges::all_of(request.records(), has_a_kind)
             ? grpc::Status()
             : grpc::Status(grpc::INVALID_ARGUMENT, "a record's kind is unknown");
}

std::size_t VerifyKzg::cost(const Request& request) {
  std::size_t total = 0;
  for (const v1::KzgOpenings& each : request.records())
    total += std::max<std::size_t>(each.proofs().size() / kzg::point_bytes, 1);
  return total;
}

std::optional<Ticket> VerifyKzg::submit(const Request& request, const SubmitOptions& how) {
  std::vector<KzgOpenings> records;
  for (const v1::KzgOpenings& each : request.records()) {
    records.push_back({static_cast<KzgOpenings::Kind>(each.kind()), copied(each.commitments()),
                       copied(each.proofs()), copied(each.places()), copied(each.values())});
  }
  return verifier_.value().submit(std::move(records), how);
}

}  // namespace pairbatch::server
