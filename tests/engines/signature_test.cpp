#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pairbatch/signer.hpp>
#include <simdjson.h>

#include "host/protocols/expander.hpp"
#include "host/protocols/hashing.hpp"
#include "host/support/hex.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/forgeries.hpp"
#include "tests/support/public_folder.hpp"

namespace pairbatch::testing {
namespace {

using pairing::Side;
using ::testing::Each;
using ::testing::ElementsAre;

std::string hex_of(View bytes) {
  std::string text;
  append_hex(text, bytes);
  return text;
}

class SignatureTest : public WholePairingTest {
 protected:
  static std::vector<Suite> suites() {
    std::vector<Suite> all = {{.curve = curve().name, .allow_insecure = true}};
    if (curve().field.is_prime()) all.push_back({.curve = curve().name, .keys_in = "g2"});
    return all;
  }
};

TEST_P(SignatureTest, ValidClaimsPassAndABadOneFailsAlone) {
  for (const Suite& suite : suites()) {
    std::vector<Claim> claims = ClaimSampler(suite, 1, 5).next(7);
    EXPECT_THAT(verify(suite, claims), Each(Verdict::valid)) << suite.keys_in;
    claims[5].messages[0][0] ^= 1;
    std::vector<Verdict> expected(claims.size(), Verdict::valid);
    expected[5] = Verdict::mismatch;
    EXPECT_EQ(verify(suite, claims), expected) << suite.keys_in;
  }
}

// Without weights this batch would pass, as the aggregate of the same signatures does.
TEST_P(SignatureTest, TwoInvalidSignaturesWhoseErrorsCancelAreBothRejected) {
  for (const Suite& suite : suites()) {
    const auto [first, second] = claims_whose_errors_cancel(suite);
    EXPECT_THAT(verify(suite, std::array{first, second}),
                ElementsAre(Verdict::mismatch, Verdict::mismatch));
    const Claim both = {Claim::Kind::aggregate,
                        {first.keys[0], second.keys[0]},
                        {first.messages[0], second.messages[0]},
                        Signer(suite).aggregate(std::array{first.signature, second.signature})};
    EXPECT_THAT(verify(suite, std::array{both}), ElementsAre(Verdict::valid));
  }
}

// In small characteristic, scalar multiplications take too long on a stand-in.
std::vector<EngineTest::ParamType> signature_cases() {
  return WholePairingTest::cases({"bls12-381", "bn254", "e2-271", "e3-97", "h2-79"},
                                 [](const Engine& engine, const pairing::Curve& curve) {
                                   return engine.pace == Pace::hardware || curve.field.is_prime();
                                 });
}

INSTANTIATE_TEST_SUITE_P(, SignatureTest, ::testing::ValuesIn(signature_cases()), EngineTest::name);

using Bls12381Test = WholePairingTest;

TEST_P(Bls12381Test, HashesAreThoseOfRfc9380) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const Side side : {Side::p, Side::q}) {
    simdjson::dom::parser parser;
    const simdjson::dom::element file = parser.load(public_path(
        fmt::format("rfc9380/BLS12381G{}_XMD_SHA-256_SSWU_RO_.json", side == Side::p ? 1 : 2)));
    std::vector<View> messages;
    std::vector<std::string> expected;
    for (const simdjson::dom::element each : file["vectors"]) {
      messages.push_back(bytes_of(each["msg"]));
      std::string digits = "01" + std::string(each["P"]["x"]) + std::string(each["P"]["y"]);
      for (std::size_t at = 0; (at = digits.find('x')) != std::string::npos;)
        digits.erase(at - 1, 2);
      std::erase(digits, ',');
      digits.resize(2UL * curve().element_bytes(), '0');
      expected.push_back(digits);
    }
    ASSERT_EQ(messages.size(), 5U);
    Executor executor(*opened());
    const groups::GroupSteps steps(executor, groups::GroupPrograms::of(curve(), side));
    const Rows raw = executor.download(
        steps.map(groups::Operation::to_raw,
                  signature::hash_to_group(steps, {file["dst"], Hash::sha_256}, messages)));
    for (std::size_t i = 0; i < messages.size(); ++i) EXPECT_EQ(hex_of(raw[i]), expected[i]);
  }
}

// Weights alone would let the last of these pass one time in 13.
TEST_P(Bls12381Test, PointsOfSmallOrderAreRejected) {
  std::vector<Claim> claims = ClaimSampler({}, 2).next(4);
  Bytes order_3(48);
  order_3.front() = 0x80;
  const Bytes order_13 = point_of_order_13();
  claims[1].keys = {order_3};
  claims[2].signature = order_13;
  claims[3].signature = plus_any_point(claims[3].signature, order_13);
  EXPECT_THAT(verify({}, claims), ElementsAre(Verdict::valid, Verdict::key_outside_subgroup,
                                              Verdict::signature_outside_subgroup,
                                              Verdict::signature_outside_subgroup));

  claims = ClaimSampler({.keys_in = "g2"}, 2).next(2);
  claims[0].keys = {order_13};
  claims[1].signature = order_3;
  EXPECT_THAT(verify({.keys_in = "g2"}, claims),
              ElementsAre(Verdict::key_outside_subgroup, Verdict::signature_outside_subgroup));
}

INSTANTIATE_TEST_SUITE_P(, Bls12381Test,
                         ::testing::ValuesIn(WholePairingTest::cases({"bls12-381"})),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Bls12381Test);

TEST(Expander, OutputsAreThoseOfRfc9380) {
  SKIP_WITHOUT_PUBLIC_DATA();
  int cases = 0;
  for (const int tag_bytes : {38, 256}) {
    simdjson::dom::parser parser;
    const simdjson::dom::element file = parser.load(
        public_path(fmt::format("rfc9380/expand_message_xmd_SHA256_{}.json", tag_bytes)));
    signature::Expander expander({file["DST"], Hash::sha_256});
    for (const simdjson::dom::element each : file["tests"]) {
      Bytes output(std::stoul(std::string(each["len_in_bytes"]), nullptr, 16));
      expander.expand({bytes_of(each["msg"])}, output);
      EXPECT_EQ(hex_of(output), std::string_view(each["uniform_bytes"]));
      ++cases;
    }
  }
  EXPECT_EQ(cases, 20);
}

}  // namespace
}  // namespace pairbatch::testing
