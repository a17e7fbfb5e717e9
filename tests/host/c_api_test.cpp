#include <array>
#include <cstddef>
#include <memory>
#include <thread>

#include <gmock/gmock.h>
#include <pairbatch/pairbatch.h>
#include <pairbatch/pairbatch.hpp>

namespace pairbatch {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Programs in other languages have these numbers written into them.
static_assert(sizeof(pairbatch_error) == 512 && sizeof(pairbatch_claim) == 64);
static_assert(offsetof(pairbatch_options, user_data) == 64);
static_assert(offsetof(pairbatch_suite, allow_insecure) == 64);

pairbatch_bytes view(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

class CApiTest : public ::testing::Test {
 protected:
  void SetUp() override {
    const pairbatch_options options = {.struct_size = sizeof(options), .devices = "cpu"};
    ASSERT_EQ(pairbatch_context_new(&options, &context, &error), PAIRBATCH_OK) << error.message;
  }
  void TearDown() override {
    pairbatch_verifier_free(verifier);
    pairbatch_context_free(context);
  }

  void expect_refusal(pairbatch_code code, const char* cause) const {
    EXPECT_EQ(code, PAIRBATCH_INVALID_ARGUMENT) << cause;
    EXPECT_EQ(error.code, code);
    EXPECT_THAT(error.message, HasSubstr(cause));
  }

  pairbatch_error error{};
  pairbatch_context* context = nullptr;
  pairbatch_verifier* verifier = nullptr;
};

TEST_F(CApiTest, PairsAsTheReferenceDoes) {
  std::size_t record_bytes = 0;
  std::size_t result_bytes = 0;
  ASSERT_EQ(pairbatch_curve_widths("e3-toy", &record_bytes, &result_bytes, nullptr), PAIRBATCH_OK);
  Bytes records(5 * record_bytes);
  Bytes results(5 * result_bytes);
  ASSERT_EQ(pairbatch_sample("e3-toy", 7, records.data(), records.size(), nullptr), PAIRBATCH_OK);
  EXPECT_EQ(records, Sampler("e3-toy", 7).next(5));
  records[0] = 9;
  ASSERT_EQ(pairbatch_pair(context, "e3-toy", "tate", records.data(), records.size(),
                           results.data(), results.size(), &error),
            PAIRBATCH_OK);
  EXPECT_EQ(results, Context({{"reference"}}).pair("e3-toy", "tate", records));
  EXPECT_EQ(pairbatch_describe_status(results[0]), describe(Status::p_malformed));
}

// A launch waits an hour unless it is full, which takes the inputs of all four callers.
TEST_F(CApiTest, CallersOnSeveralThreadsShareOneBatch) {
  const pairbatch_options options = {.struct_size = sizeof(options),
                                     .devices = "cpu",
                                     .batch = 4,
                                     .longest_wait_ns = 3'600'000'000'000};
  pairbatch_context_free(context);
  ASSERT_EQ(pairbatch_context_new(&options, &context, &error), PAIRBATCH_OK);
  ASSERT_EQ(pairbatch_verifier_new(context, nullptr, &verifier, &error), PAIRBATCH_OK);
  std::vector<Claim> claims = ClaimSampler(Suite(), 1).next(4);
  claims[2].signature = claims[0].signature;
  std::array<std::uint8_t, 4> verdicts{};
  std::vector<std::jthread> callers;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    callers.emplace_back([&, i] {
      const pairbatch_bytes key = view(std::get<Bytes>(claims[i].keys[0]));
      const pairbatch_bytes message = view(claims[i].messages[0]);
      const pairbatch_claim claim = {PAIRBATCH_SINGLE,         &key, nullptr, 1, &message, 1,
                                     view(claims[i].signature)};
      EXPECT_EQ(pairbatch_verify(verifier, &claim, 1, &verdicts.at(i), nullptr), PAIRBATCH_OK);
    });
  }
  callers.clear();
  EXPECT_THAT(verdicts,
              ElementsAre(PAIRBATCH_VALID, PAIRBATCH_VALID, PAIRBATCH_MISMATCH, PAIRBATCH_VALID));
}

TEST_F(CApiTest, VerifiesByKeyOrIndexEvenAfterItsContextIsFreed) {
  ASSERT_EQ(pairbatch_verifier_new(context, nullptr, &verifier, &error), PAIRBATCH_OK);
  pairbatch_context_free(std::exchange(context, nullptr));

  const Claim claim = ClaimSampler(Suite(), 1).next(1).front();
  const std::array keys = {pairbatch_bytes{}, view(std::get<Bytes>(claim.keys[0]))};
  std::array<std::uint8_t, 2> loaded{};
  ASSERT_EQ(pairbatch_load_keys(verifier, keys.data(), 2, loaded.data(), &error), PAIRBATCH_OK);
  EXPECT_THAT(loaded, ElementsAre(static_cast<int>(Verdict::key_malformed), PAIRBATCH_VALID));

  const pairbatch_bytes message = view(claim.messages[0]);
  const std::size_t index = 1;
  std::vector<pairbatch_claim> claims(3, {.keys = &keys[1],
                                          .key_count = 1,
                                          .messages = &message,
                                          .message_count = 1,
                                          .signature = view(claim.signature)});
  claims[1].keys = nullptr;
  claims[1].key_indices = &index;
  claims[2].messages = keys.data();
  Bytes verdicts(3);
  ASSERT_EQ(pairbatch_verify(verifier, claims.data(), 3, verdicts.data(), &error), PAIRBATCH_OK);
  EXPECT_THAT(verdicts, ElementsAre(PAIRBATCH_VALID, PAIRBATCH_VALID, PAIRBATCH_MISMATCH));

  claims[2].kind = 5;
  expect_refusal(pairbatch_verify(verifier, claims.data(), 3, verdicts.data(), &error), "kind");
  EXPECT_THAT(verdicts, Each(PAIRBATCH_NO_VERDICT));
}

TEST_F(CApiTest, VerifiesFlatArraysAndKnowsThatTheCpuIsNoCard) {
  ASSERT_EQ(pairbatch_verifier_new(context, nullptr, &verifier, &error), PAIRBATCH_OK);
  Bytes keys;
  Bytes messages;
  Bytes signatures;
  for (const Claim& claim : ClaimSampler(Suite(), 1).next(3)) {
    std::ranges::copy(std::get<Bytes>(claim.keys[0]), std::back_inserter(keys));
    std::ranges::copy(claim.messages[0], std::back_inserter(messages));
    std::ranges::copy(claim.signature, std::back_inserter(signatures));
  }
  messages[32] ^= 1;
  pairbatch_claim_arrays arrays = {sizeof(arrays),    keys.data(), 48, nullptr, messages.data(), 32,
                                   signatures.data(), 96};
  Bytes verdicts(3);
  ASSERT_EQ(pairbatch_verify_arrays(verifier, &arrays, 3, verdicts.data(), &error), PAIRBATCH_OK);
  EXPECT_EQ(verdicts, (Bytes{PAIRBATCH_VALID, PAIRBATCH_MISMATCH, PAIRBATCH_VALID}));

  expect_refusal(pairbatch_verify_on_card(verifier, "cpu", &arrays, 3, verdicts.data(), &error),
                 "not a card");
  expect_refusal(pairbatch_pair_on_card(context, "bn254", nullptr, "cuda:0", keys.data(),
                                        verdicts.data(), 1, &error),
                 "not a card");
  arrays.signatures = nullptr;
  expect_refusal(pairbatch_verify_arrays(verifier, &arrays, 3, verdicts.data(), &error),
                 "no signatures");
  EXPECT_EQ(verdicts, Bytes(3, PAIRBATCH_NO_VERDICT));
}

TEST_F(CApiTest, ChecksAndNeverLeavesValidBehindAFailure) {
  const Bytes identities(192);
  const std::array inputs = {view(identities), pairbatch_bytes{identities.data(), 191}};
  Bytes verdicts(2);
  ASSERT_EQ(pairbatch_check(context, "bn254", inputs.data(), 2, verdicts.data(), &error), 0);
  EXPECT_THAT(verdicts, ElementsAre(PAIRBATCH_VALID, static_cast<int>(Verdict::wrong_length)));
  expect_refusal(pairbatch_check(nullptr, "bn254", inputs.data(), 2, verdicts.data(), &error),
                 "context");
  EXPECT_THAT(verdicts, Each(PAIRBATCH_NO_VERDICT));
}

TEST_F(CApiTest, BadArgumentsGiveACodeAndACause) {
  Bytes bytes(100);
  const auto pair = [&](const char* curve, const std::uint8_t* records, std::size_t size) {
    return pairbatch_pair(context, curve, nullptr, records, size, nullptr, 0, &error);
  };
  expect_refusal(pair(nullptr, nullptr, 0), "curve");
  expect_refusal(pair("e2-240", nullptr, 0), "the curves are");
  expect_refusal(pair(std::string(5000, 'x').c_str(), nullptr, 0), "xxx");
  expect_refusal(pair("e2-toy", nullptr, 1), "records");
  expect_refusal(pair("e2-toy", bytes.data(), 1), "bytes");
  expect_refusal(pairbatch_sample("e2-239", 0, bytes.data(), 100, &error), "multiple");
  const pairbatch_suite broken = {.struct_size = sizeof(broken), .curve = "e2-239"};
  expect_refusal(pairbatch_verifier_new(context, &broken, &verifier, &error), "insecure");
  EXPECT_EQ(verifier, nullptr);

  EXPECT_EQ(pair("e2-toy", nullptr, 0), PAIRBATCH_OK);
  EXPECT_STREQ(error.message, "");
}

TEST_F(CApiTest, StructsOfOlderAndNewerCallersAreUnderstood) {
  struct {
    pairbatch_options known;
    std::size_t later;
  } options = {{.struct_size = sizeof(options), .devices = "cpu, reference"}, 0};
  const auto open = [&] {
    pairbatch_context_free(context);
    return pairbatch_context_new(&options.known, &context, &error);
  };
  EXPECT_EQ(open(), PAIRBATCH_OK) << error.message;
  options.later = 1;
  expect_refusal(open(), "this version");
  options.known.check_rate = 7;
  options.known.struct_size = offsetof(pairbatch_options, check_rate);
  EXPECT_EQ(open(), PAIRBATCH_OK) << error.message;
  options.known.struct_size = 0;
  expect_refusal(open(), "struct_size");
}

TEST(CApi, EveryByteHasADescription) {
  EXPECT_EQ(pairbatch_version(), version());
  for (int byte = 1; byte < 256; ++byte) {
    const std::string words = pairbatch_describe_verdict(static_cast<std::uint8_t>(byte));
    EXPECT_GT(words.size(), std::string("valid").size()) << byte;
    EXPECT_STRNE(pairbatch_describe_status(static_cast<std::uint8_t>(byte)), "") << byte;
  }
}

}  // namespace
}  // namespace pairbatch
