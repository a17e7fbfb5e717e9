// The reference's compression, hash and verdicts in characteristic 2 and 3.
#include <gtest/gtest.h>

#include "host/runtime/group_facts.hpp"
#include "host/runtime/reference_judge.hpp"
#include "reference/expand_message.hpp"
#include "reference/raw_records.hpp"
#include "reference/supersingular_group.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

using reference::Divisor;
using reference::Fault;
using reference::Raw;
using enum Claim::Kind;
using enum Verdict;

// A named curve's group, in NTL's current field.
template <class F>
struct Signers {
  explicit Signers(const pairing::Curve& named)
      : facts(named),
        curve(named.genus(), named.b),
        r(NTL::conv<NTL::ZZ>(facts.r.get_str().c_str())),
        group(curve.jacobian(), curve.jacobian().order()) {}

  // Reads the flag off an element, where the reference solves for the element.
  [[nodiscard]] Bytes compress(const Divisor<F>& divisor) const {
    const auto& [u, v] = divisor;
    const auto digit = [](const typename F::Element& a) { return rep(ConstTerm(rep(a))); };
    Bytes bytes(1);
    if (deg(u) == 1) {
      const auto x = -coeff(u, 0);
      bytes[0] = static_cast<std::uint8_t>(1 + digit(F::p == 2 ? coeff(v, 0) : x));
      Raw<F>::append(bytes, F::p == 2 ? x : coeff(v, 0));
    } else if (deg(u) == 2) {
      bytes[0] =
          static_cast<std::uint8_t>(4 + 2 * digit(coeff(u, 1) * coeff(v, 1)) + digit(coeff(v, 0)));
      Raw<F>::append(bytes, coeff(u, 1));
      Raw<F>::append(bytes, coeff(u, 0));
    }
    bytes.resize(1 + static_cast<std::size_t>(curve.jacobian().genus()) * Raw<F>::bytes());
    return bytes;
  }

  [[nodiscard]] Divisor<F> hash(const Bytes& message) const {
    return group.hash(message, Bytes{'T'});
  }

  [[nodiscard]] Bytes key(long secret) const {
    const auto generator = Raw<F>::decode_divisor(curve.jacobian(), facts.generators[0]).element;
    return compress(curve.jacobian().multiple(NTL::ZZ(secret) % r, generator));
  }

  [[nodiscard]] Divisor<F> sign(long secret, const Bytes& message) const {
    const NTL::ZZ cofactor = curve.jacobian().order() / r;
    return curve.jacobian().multiple(secret * InvMod(cofactor % r, r) % r * cofactor,
                                     hash(message));
  }

  GroupFacts facts;
  reference::Curve<F> curve;
  NTL::ZZ r;
  reference::SupersingularGroup<F> group;  // admits elements of any order
};

class ReferenceSupersingular : public ::testing::TestWithParam<const char*> {
 protected:
  template <class Body>
  void with_signers(const Body& body) {
    in_field(named.field, [&]<class F>(F) { body(Signers<F>(named)); });
  }

  Verdict verdict(const Claim& claim) {
    return judge
        .verify({named.name, "pop", "g1", "T", "T"}, pairbatch::Hash::sha_256, std::span(&claim, 1))
        .at(0);
  }

  const pairing::Curve& named = *pairing::find_curve(GetParam());
  ReferenceJudge judge{named, 1};
};

TEST_P(ReferenceSupersingular, PointsTheirDoublesAndSumsSurviveCompression) {
  with_signers([](const auto& signers) {
    for (std::uint8_t i = 0; i < 8; ++i) {
      const auto point = signers.hash({i});
      for (const auto& element :
           {point, signers.group.add(point, point), signers.group.add(point, signers.hash({}))}) {
        const auto [fault, decoded] = signers.group.decompress(signers.compress(element));
        EXPECT_EQ(fault, Fault::none);
        EXPECT_TRUE(decoded.u == element.u && decoded.v == element.v);
      }
    }
  });
}

// The hash is the first of these strings that decompresses.
Bytes candidate(const pairing::Curve& curve, std::uint8_t message, std::uint8_t counter) {
  const Field& field = curve.field;
  const bool binary = field.characteristic() == 2;
  const std::size_t drawn = binary ? field.bytes() : static_cast<std::size_t>(field.degree());
  const Bytes uniform = reference::expand_message(Bytes{message, counter}, Bytes{'T'}, 1 + drawn);
  Bytes bytes(1 + field.bytes());
  if (binary) {
    bytes = uniform;
    bytes.at(1) &= field.top_bits();
  } else {
    for (std::size_t i = 0; i < drawn; ++i) {
      bytes.at(field.bytes() - i / 4) |=
          static_cast<std::uint8_t>(uniform.at(1 + i) % 3 << i % 4 * 2);
    }
  }
  bytes.at(0) = static_cast<std::uint8_t>(1 + uniform.at(0) % field.characteristic());
  bytes.resize(1 + static_cast<std::size_t>(curve.genus()) * field.bytes());
  return bytes;
}

TEST_P(ReferenceSupersingular, TheHashIsTheFirstCandidateOnTheCurve) {
  with_signers([&](const auto& signers) {
    for (std::uint8_t message = 0; message < 8; ++message) {
      std::uint8_t counter = 0;
      while (signers.group.decompress(candidate(named, message, counter)).fault ==
             Fault::off_curve) {
        ASSERT_NE(++counter, 0);
      }
      EXPECT_EQ(signers.compress(signers.hash({message})), candidate(named, message, counter));
    }
  });
}

TEST_P(ReferenceSupersingular, EachKindOfClaimIsVerified) {
  with_signers([&](const auto& signers) {
    const Bytes a = signers.key(5);
    const Bytes b = signers.key(-7);
    const Bytes m = {1};
    const Bytes n = {2};
    const Bytes signature = signers.compress(signers.sign(5, m));
    const Bytes sum = signers.compress(signers.group.add(signers.sign(5, m), signers.sign(-7, n)));
    EXPECT_EQ(verdict({single, {a}, {m}, signature}), valid);
    EXPECT_EQ(verdict({single, {a}, {n}, signature}), mismatch);
    EXPECT_EQ(verdict({single, {signers.key(-5)}, {m}, signature}), mismatch);
    EXPECT_EQ(verdict({aggregate, {a, b}, {m, n}, sum}), valid);
    EXPECT_EQ(verdict({aggregate, {a, b}, {n, m}, sum}), mismatch);
    EXPECT_EQ(verdict({fast_aggregate, {signers.key(12), b}, {m}, signature}), valid);
    EXPECT_EQ(verdict({fast_aggregate, {signers.key(7), b}, {m}, signature}), keys_cancel);
    EXPECT_EQ(verdict({possession, {a}, {}, signers.compress(signers.sign(5, a))}), valid);
  });
}

TEST_P(ReferenceSupersingular, BadElementsGetTheirVerdicts) {
  with_signers([&](const auto& signers) {
    const Bytes key = signers.key(5);
    const auto expect = [&](const Bytes& bytes, Verdict as_key, Verdict as_signature) {
      EXPECT_EQ(verdict({single, {bytes}, {{}}, key}), as_key);
      EXPECT_EQ(verdict({single, {key}, {{}}, bytes}), as_signature);
    };
    const auto filled = [&](int flag, std::uint8_t rest) {
      return reference::join(
          {Bytes(1, static_cast<std::uint8_t>(flag)), Bytes(key.size() - 1, rest)});
    };
    for (const Bytes& bytes :
         {Bytes(), filled(0, 1), filled(named.field.characteristic() + 1, 0), filled(8, 0)}) {
      expect(bytes, key_malformed, signature_malformed);
    }
    expect(filled(named.genus() == 2 ? 4 : 1, 0xff), key_outside_field, signature_outside_field);
    expect(filled(0, 0), key_is_identity, mismatch);

    std::uint8_t counter = 0;
    while (signers.group.decompress(candidate(named, 0, counter)).fault == Fault::none) {
      ASSERT_NE(++counter, 0);
    }
    expect(candidate(named, 0, counter), key_off_curve, signature_off_curve);
    if (signers.facts.order != signers.facts.r) {
      const auto small = signers.curve.jacobian().multiple(signers.r, signers.hash({}));
      expect(signers.compress(small), key_outside_subgroup, signature_outside_subgroup);
    }
    if (named.genus() == 2) {
      expect(filled(1, 0xff), key_malformed, signature_malformed);
      const auto point = signers.hash({});
      Bytes twice = signers.compress(signers.group.add(point, point));
      twice.at(0) |= 2;
      expect(twice, key_off_curve, signature_off_curve);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(, ReferenceSupersingular,
                         ::testing::Values("e2-239", "e2-271", "e3-toy", "e3-127", "h2-79",
                                           "h2-103"));

}  // namespace
}  // namespace pairbatch::testing
