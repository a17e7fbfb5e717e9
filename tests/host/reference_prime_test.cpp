// The statuses and verdicts of pairbatch-reference over GF(p). The inputs are built here, with
// encoders of the test's own.
#include <gmock/gmock.h>
#include <pairbatch/status.hpp>

#include "host/runtime/group_facts.hpp"
#include "host/runtime/reference_judge.hpp"
#include "host/runtime/reference_worker.hpp"
#include "reference/prime_group.hpp"

namespace pairbatch::testing {
namespace {

using reference::Fp;
using reference::Fp2;
using reference::join;
using reference::Point;
using enum Claim::Kind;
using enum Verdict;

Bytes with_byte(Bytes bytes, std::size_t index, int value) {
  bytes.at(index) = static_cast<std::uint8_t>(value);
  return bytes;
}

class ReferenceOverPrime : public ::testing::TestWithParam<const char*> {
 protected:
  template <class K>
  [[nodiscard]] Point<K> multiple(long n) const {
    const Bytes& generator = facts.generators.at(reference::degree_of<K> - 1);
    return curve.over<K>().multiple(NTL::ZZ(n), reference::decode_raw<K>(curve, generator).element);
  }

  // The first point with a small x, which is outside the subgroup unless that is the whole curve;
  // or else the first such x that no point has.
  template <class K>
  [[nodiscard]] Point<K> stray(bool on_curve) const {
    for (K x(1);; ++x) {
      const auto y = reference::square_root(curve.over<K>().right_side(x));
      if (y.has_value() == on_curve) return {x, y.value_or(x)};
    }
  }

  template <class K>
  static Bytes encode(const K& element, bool highest_first, std::size_t padding = 0) {
    std::vector<Fp> coefficients = reference::coefficients_of(element);
    if (highest_first) std::ranges::reverse(coefficients);
    Bytes bytes;
    for (const Fp& coefficient : coefficients) {
      bytes.resize(bytes.size() + padding);
      reference::append(bytes, coefficient);
    }
    return bytes;
  }

  template <class K>
  [[nodiscard]] Bytes raw(const Point<K>& point) const {
    Bytes bytes = join({Bytes{!point.is_identity}, encode(point.x, false), encode(point.y, false)});
    bytes.resize(named.element_bytes());
    return bytes;
  }

  template <class K>
  [[nodiscard]] Bytes eip(const Point<K>& point) const {
    const std::size_t padding = curve.is_bn() ? 0 : 16;
    return join({encode(point.x, curve.is_bn(), padding), encode(point.y, curve.is_bn(), padding)});
  }

  template <class K>
  [[nodiscard]] Bytes compress(const Point<K>& point) const {
    Bytes bytes = encode(point.x, true);
    if (point.is_identity) return with_byte(bytes, 0, curve.is_bn() ? 0x40 : 0xc0);
    const int larger = curve.is_bn() ? 0x40 : 0x20;
    return with_byte(
        bytes, 0,
        bytes.at(0) | 0x80 | (encode(point.y, true) > encode(-point.y, true) ? larger : 0));
  }

  // The sum of [secret]H(message) over the terms.
  template <class K>
  [[nodiscard]] Bytes sign(const std::vector<std::pair<long, Bytes>>& terms, char tag = 'T') const {
    const reference::PrimeGroup<K> group(curve);
    Point<K> sum;
    for (const auto& [secret, message] : terms) {
      const Point<K> hash = group.hash(message, Bytes(1, static_cast<std::uint8_t>(tag)));
      sum = group.add(sum, curve.over<K>().multiple(NTL::ZZ(secret), hash));
    }
    return compress(sum);
  }

  template <class K>
  Verdict verdict(const char* scheme, const Claim& claim) {
    const Suite suite{.curve = named.name,
                      .scheme = scheme,
                      .keys_in = std::is_same_v<K, Fp> ? "g1" : "g2",
                      .tag = "T",
                      .proof_tag = "P"};
    return judge.verify(suite, pairbatch::Hash::sha_256, std::span(&claim, 1)).at(0);
  }

  template <class K, class S>
  void expect_the_schemes() {
    const Bytes a = compress(multiple<K>(5));
    const Bytes b = compress(multiple<K>(-7));
    const Bytes m = {1, 2, 3};
    const Bytes n = {};
    EXPECT_EQ(verdict<K>("basic", {single, {a}, {m}, sign<S>({{5, m}})}), valid);
    EXPECT_EQ(verdict<K>("basic", {single, {a}, {m}, sign<S>({{-5, m}})}), mismatch);
    EXPECT_EQ(verdict<K>("aug", {single, {a}, {m}, sign<S>({{5, m}})}), mismatch);
    EXPECT_EQ(
        verdict<K>("aug",
                   {aggregate, {a, b}, {m, m}, sign<S>({{5, join({a, m})}, {-7, join({b, m})}})}),
        valid);
    EXPECT_EQ(verdict<K>("basic", {aggregate, {a, b}, {m, n}, sign<S>({{5, m}, {-7, n}})}), valid);
    EXPECT_EQ(verdict<K>("pop", {possession, {a}, {}, sign<S>({{5, a}}, 'P')}), valid);
    EXPECT_EQ(verdict<K>("pop", {possession, {a}, {}, sign<S>({{5, a}})}), mismatch);

    const Bytes both = sign<S>({{-2, m}});
    EXPECT_EQ(verdict<K>("pop", {aggregate, {a, b}, {m, m}, both}), valid);
    EXPECT_EQ(verdict<K>("basic", {aggregate, {a, b}, {m, m}, both}), repeated_message);
    EXPECT_EQ(verdict<K>("pop", {fast_aggregate, {a, b}, {m}, both}), valid);
    EXPECT_EQ(verdict<K>("aug", {fast_aggregate, {a, b}, {m}, both}), needs_pop);
    EXPECT_EQ(verdict<K>("basic", {possession, {a}, {}, both}), needs_pop);

    const Bytes minus_a = compress(multiple<K>(-5));
    const Bytes identity = compress(Point<S>());
    EXPECT_EQ(verdict<K>("pop", {fast_aggregate, {a, minus_a}, {m}, {}}), keys_cancel);
    EXPECT_EQ(verdict<K>("pop", {aggregate, {a, minus_a}, {m, m}, identity}), keys_cancel);
    EXPECT_EQ(verdict<K>("pop", {single, {a}, {m}, identity}), mismatch);
  }

  // Each bad encoding of a point over K, as a key and as a signature.
  template <class K, class Other>
  void expect_the_faults() {
    const Bytes good = compress(multiple<K>(3));
    const Bytes identity = compress(Point<K>());
    const auto expect = [&](const Bytes& bytes, Verdict as_key, Verdict as_signature) {
      EXPECT_EQ(verdict<K>("pop", {fast_aggregate, {good, bytes, std::size_t{0}}, {{}}, {}}),
                as_key);
      EXPECT_EQ(verdict<Other>("pop", {single, {compress(multiple<Other>(1))}, {{}}, bytes}),
                as_signature);
    };
    const Bytes ones(good.size(), 0xff);
    for (const Bytes& bytes : {Bytes(), join({good, Bytes(1)}), with_byte(ones, 0, 0x3f),
                               with_byte(identity, identity.size() - 1, 1),
                               with_byte(identity, 0, identity.at(0) | 0x20)}) {
      expect(bytes, key_malformed, signature_malformed);
    }
    expect(with_byte(ones, 0, 0xbf), key_outside_field, signature_outside_field);
    if constexpr (std::is_same_v<K, Fp2>) {
      expect(with_byte(good, good.size() / 2, 0x80), key_outside_field, signature_outside_field);
    }
    expect(compress(stray<K>(false)), key_off_curve, signature_off_curve);
    if (!curve.is_bn() || std::is_same_v<K, Fp2>) {
      expect(compress(stray<K>(true)), key_outside_subgroup, signature_outside_subgroup);
    }
    expect(identity, key_is_identity, mismatch);
    expect(good, key_unknown, mismatch);
  }

  const pairing::Curve& named = *pairing::find_curve(GetParam());
  const GroupFacts facts{named};
  const reference::PrimeCurve curve{GetParam()};
  ReferenceJudge judge{named, 2};
};

TEST_P(ReferenceOverPrime, ABadRecordGetsItsFirstStatusAndNoValue) {
  const auto worker = make_reference_worker(named, pairing::Pairing::opt_ate, 1);
  const auto expect = [&](const Bytes& p, const Bytes& q, Status status) {
    EXPECT_EQ(worker->compute({}, join({p, q})),
              with_byte(Bytes(named.result_bytes()), 0, static_cast<int>(status)));
  };
  const Bytes p = raw(multiple<Fp>(2));
  const Bytes q = raw(multiple<Fp2>(3));
  const Bytes identity(p.size());
  expect(with_byte(p, 0, 2), q, Status::p_malformed);
  expect(with_byte(p, 0, 0), q, Status::p_malformed);
  expect(with_byte(with_byte(p, 1, 0xff), p.size() - 1, 1), q, Status::p_malformed);
  expect(with_byte(p, 1, 0xff), q, Status::p_outside_field);
  expect(raw(stray<Fp>(false)), identity, Status::p_off_curve);
  expect(with_byte(identity, 0, 1), q, Status::p_off_curve);
  if (!curve.is_bn()) expect(raw(stray<Fp>(true)), with_byte(q, 0, 2), Status::p_outside_subgroup);
  expect(p, with_byte(q, 0, 2), Status::q_malformed);
  expect(p, with_byte(q, 1 + 3 * named.field.bytes(), 0xff), Status::q_outside_field);
  expect(p, raw(stray<Fp2>(false)), Status::q_off_curve);
  expect(identity, raw(stray<Fp2>(true)), Status::q_outside_subgroup);
}

TEST_P(ReferenceOverPrime, EachSchemeKeepsItsRulesWithKeysInG1) { expect_the_schemes<Fp, Fp2>(); }

TEST_P(ReferenceOverPrime, EachSchemeKeepsItsRulesWithKeysInG2) { expect_the_schemes<Fp2, Fp>(); }

TEST_P(ReferenceOverPrime, BadPointsOfG1GetTheirVerdicts) { expect_the_faults<Fp, Fp2>(); }

TEST_P(ReferenceOverPrime, BadPointsOfG2GetTheirVerdicts) { expect_the_faults<Fp2, Fp>(); }

TEST_P(ReferenceOverPrime, CountsAreJudgedFirst) {
  const Bytes x = {1};
  for (const Claim& claim : std::vector<Claim>{{single, {}, {x}},
                                               {single, {x, x}, {x}},
                                               {single, {x}, {}},
                                               {aggregate},
                                               {aggregate, {x}, {x, x}},
                                               {fast_aggregate, {}, {x}},
                                               {fast_aggregate, {x, x}, {x, x}},
                                               {possession, {x}, {x}}}) {
    EXPECT_EQ(verdict<Fp>("basic", claim), wrong_counts);
  }
}

TEST_P(ReferenceOverPrime, ChecksFollowTheEip) {
  const Bytes pair = join({eip(multiple<Fp>(2)), eip(multiple<Fp2>(3))});
  const Bytes no_p = eip(Point<Fp>());
  const std::vector<std::pair<Bytes, Verdict>> cases = {
      {join({pair, eip(multiple<Fp>(-6)), eip(multiple<Fp2>(1))}), valid},
      {pair, mismatch},
      {Bytes(pair.size()), valid},
      {{}, curve.is_bn() ? valid : wrong_length},
      {join({pair, Bytes(1)}), wrong_length},
      {with_byte(pair, 0, 0x80), point_outside_field},
      {join({eip(stray<Fp>(false)), Bytes(2 * no_p.size(), 0xff)}), point_off_curve},
      {join({pair, no_p, eip(stray<Fp2>(false))}), point_off_curve},
      {join({no_p, eip(stray<Fp2>(true)), with_byte(pair, 0, 0x80)}), point_outside_subgroup}};
  std::vector<Bytes> inputs;
  std::vector<Verdict> expected;
  for (const auto& [input, outcome] : cases) {
    inputs.push_back(input);
    expected.push_back(outcome);
  }
  EXPECT_EQ(judge.check(inputs), expected);
  EXPECT_THAT(judge.check({}), ::testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, ReferenceOverPrime, ::testing::Values("bls12-381", "bn254"));

}  // namespace
}  // namespace pairbatch::testing
