#include "host/protocols/signing.hpp"

#include "host/protocols/local_runner.hpp"
#include "host/support/require.hpp"

namespace pairbatch::signature {
namespace {

// The integer that is 1 modulo r and 0 modulo the cofactor.
mpz_class projection_onto_order_r(const GroupFacts& facts) {
  const mpz_class cofactor = facts.order / facts.r;
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), cofactor.get_mpz_t(), facts.r.get_mpz_t());
  return cofactor * inverse;
}

}  // namespace

Signing::Signing(const Suite& suite)
    : rules_(suite), arithmetic_(rules_.toolkit, local_runner(rules_.toolkit)) {}

std::vector<Bytes> Signing::public_keys(std::span<const View> secrets) const {
  const Side side = rules_.key_side();
  const Bytes generator = arithmetic_.generator(side);
  const Rows keys =
      arithmetic_.multiply(side, secrets, std::vector<View>(secrets.size(), generator));
  return arithmetic_.encode(side, keys.views());
}

// In small characteristic, the scalar is the key modulo r and 0 modulo the cofactor. It is applied
// in two steps, so that the host does no arithmetic on the key.
std::vector<Bytes> Signing::sign(std::span<const View> secrets, std::string_view tag,
                                 std::span<const Bytes> hashed) const {
  const Side side = rules_.signature_side();
  const StagePrograms& toolkit = rules_.toolkit;
  Rows hashes = arithmetic_.hash(side, tag, std::vector<View>(hashed.begin(), hashed.end()));
  if (!toolkit.curve.field.is_prime() && toolkit.facts.order != toolkit.facts.r) {
    hashes = arithmetic_.multiply(side, projection_onto_order_r(toolkit.facts), hashes.views());
  }
  const Rows signatures = arithmetic_.multiply(side, secrets, hashes.views());
  return arithmetic_.encode(side, signatures.views());
}

Bytes Signing::aggregate(std::span<const Bytes> signatures) const {
  require(!signatures.empty(), "an aggregate needs at least one signature");
  const Side side = rules_.signature_side();
  const CheckedPoints decoded =
      arithmetic_.decode(side, std::vector<View>(signatures.begin(), signatures.end()));
  std::vector<View> points;
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    const Verdict verdict = verdict_for(decoded.fault(i), Verdict::signature_malformed);
    require(verdict == Verdict::valid, "at index {}, {}", i, describe(verdict));
    points.push_back(decoded.point(i));
  }
  const Rows sum = arithmetic_.sums(side, {points});
  return arithmetic_.encode(side, sum.views()).front();
}

}  // namespace pairbatch::signature
