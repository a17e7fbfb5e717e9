#include "host/protocols/signing.hpp"

#include "host/protocols/decoding.hpp"
#include "host/protocols/hashing.hpp"
#include "host/support/require.hpp"

namespace pairbatch::signature {
namespace {

using groups::GroupPrograms;
using groups::GroupSteps;

// The integer that is 1 modulo r and 0 modulo the cofactor.
mpz_class projection_onto_order_r(const GroupFacts& facts) {
  const mpz_class cofactor = facts.order / facts.r;
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), cofactor.get_mpz_t(), facts.r.get_mpz_t());
  return cofactor * inverse;
}

}  // namespace

Signing::Signing(const Suite& suite, const std::string& variant)
    : rules_(suite), engine_(DeviceEngine::local(rules_.curve.field, Secrecy::secret, variant)) {
  GroupPrograms::of(rules_.curve, groups::Kind::g1).self_test_once(engine_);
}

std::vector<Bytes> Signing::public_keys(std::span<const View> secrets) const {
  Executor executor(*engine_);
  const GroupSteps keys(executor, GroupPrograms::of(rules_.curve, rules_.key_side()));
  return keys.encode(
      keys.scale(secrets, executor.gather(keys.generator(), Indices(secrets.size(), 0))));
}

// In small characteristic, the scalar is the key modulo r and 0 modulo the cofactor. It is applied
// in two steps, so that the host does no arithmetic on the key.
std::vector<Bytes> Signing::sign(std::span<const View> secrets, Tag tag,
                                 std::span<const Bytes> hashed) const {
  Executor executor(*engine_);
  const GroupSteps signatures(executor, GroupPrograms::of(rules_.curve, rules_.signature_side()));
  const GroupFacts& facts = signatures.programs.facts;
  Array hashes = hash_to_group(signatures, tag, std::vector<View>(hashed.begin(), hashed.end()));
  if (signatures.group.order != facts.r)
    hashes = signatures.scale(projection_onto_order_r(facts), hashes);
  return signatures.encode(signatures.scale(secrets, hashes));
}

Bytes Signing::aggregate(std::span<const Bytes> compressed) const {
  require(!compressed.empty(), "an aggregate needs at least one signature");
  Executor executor(*engine_);
  const GroupSteps signatures(executor, GroupPrograms::of(rules_.curve, rules_.signature_side()));
  Decoding decoding(signatures, std::vector<View>(compressed.begin(), compressed.end()));
  const std::vector<Status> statuses = decoding.statuses();
  for (std::size_t i = 0; i < compressed.size(); ++i) {
    const Verdict verdict = verdict_for(statuses[i], Verdict::signature_malformed);
    require(verdict == Verdict::valid, "at index {}, {}", i, describe(verdict));
  }
  return signatures.encode(signatures.sums(decoding.members(), {compressed.size()})).front();
}

}  // namespace pairbatch::signature
