// What a batch costs, counted in the records that each stage is given.

#include <gmock/gmock.h>
#include <pairbatch/signer.hpp>

#include "host/protocols/local_runner.hpp"
#include "host/protocols/verification.hpp"
#include "kernels/compiler/cost.hpp"

namespace pairbatch::signature {
namespace {

class SearchTest : public ::testing::Test {
 protected:
  // Verifies the claims with some spoilt, and returns the products and reductions that it took.
  double expect_found(std::vector<Claim> claims, const std::function<bool(std::size_t)>& is_bad) {
    std::vector<Verdict> expected(claims.size(), Verdict::valid);
    const Bytes first = claims.front().signature;
    for (std::size_t i = 0; i < claims.size(); ++i) {
      if (!is_bad(i)) continue;
      claims[i].signature = i + 1 < claims.size() ? claims[i + 1].signature : first;
      expected[i] = Verdict::mismatch;
    }
    counts.clear();
    EXPECT_EQ(verification.verify(claims, rules), expected);
    double work = 0;
    for (const auto& [step, count] : counts) {
      const program::Cost cost = cost_of(rules.toolkit.programs(step).front());
      work += static_cast<double>(count * (cost.products + cost.reductions));
    }
    return work;
  }

  static bool none(std::size_t /*index*/) { return false; }

  Rules rules{Suite()};
  KeyTable table{0, 0};
  std::map<Step, std::size_t> counts;
  std::vector<Bytes> weights;
  Verification verification{
      rules, table, [this, run = local_runner(rules.toolkit)](Step step, const Rows& records) {
        counts[step] += records.size();
        for (std::size_t i = 0; step.stage == Stage::weigh && i < records.size(); ++i) {
          weights.push_back(copy_of(records[i].first(weight_bytes)));
        }
        return run(step, records);
      }};
};

TEST_F(SearchTest, OneBadClaimIn1024RepeatsNoHashAndFewLoops) {
  const std::vector<Claim> claims = ClaimSampler({}, 1).next(1024);
  const double clean = expect_found(claims, none);
  EXPECT_EQ((counts[{Stage::miller_4}]), 256U);
  EXPECT_EQ((counts[{Stage::is_one}]), 1U);

  EXPECT_LT(expect_found(claims, [](std::size_t i) { return i == 700; }), 1.1 * clean);
  EXPECT_EQ((counts[{Stage::hash, Side::q}]), 1024U);
  EXPECT_EQ((counts[{Stage::miller_4}]), 256U);
  EXPECT_EQ((counts[{Stage::is_one}]), 1U + 16 + 16 + 4);

  EXPECT_LT(expect_found(claims, [](std::size_t) { return true; }), 2.5 * clean);
}

TEST_F(SearchTest, EqualMessagesShareOneHashAndOneLoop) {
  expect_found(ClaimSampler({}, 1, 1).next(100), none);
  EXPECT_EQ((counts[{Stage::hash, Side::q}]), 1U);
  EXPECT_EQ((counts[{Stage::miller_2}]), 1U);
  EXPECT_EQ((counts[{Stage::miller_1}] + counts[{Stage::miller_4}]), 0U);
}

// The sizes leave a last range and a last block of one claim, or of a few.
TEST_F(SearchTest, BadClaimsAreFoundAtEveryEdgeOfARangeOrBlock) {
  for (const std::size_t messages : {0UL, 3UL, 60UL}) {
    std::vector<Claim> claims = ClaimSampler({}, 2, messages).next(101);
    for (const std::size_t count : {101UL, 98UL, 97UL, 33UL, 32UL, 5UL, 2UL}) {
      SCOPED_TRACE(::testing::Message() << count << " claims on " << messages << " messages");
      claims.resize(count);
      expect_found(claims, [&](std::size_t i) { return i + 1 == count; });
      expect_found(claims, [](std::size_t i) { return i == 0 || i == 31; });
    }
  }
}

TEST_F(SearchTest, NoWeightIsUsedTwice) {
  const std::vector<Claim> claims = ClaimSampler({}, 3).next(8);
  expect_found(claims, none);
  expect_found(claims, none);
  EXPECT_EQ(std::set(weights.begin(), weights.end()).size(), 16U);
}

// Changing any one bit changes the multiple, so that no bit of the 64 is ignored.
TEST(Weights, EveryBitCountsAndBothGroupsGetTheSameMultiple) {
  for (const char* name : {"bls12-381", "bn254"}) {
    const StagePrograms& toolkit = StagePrograms::of(*pairing::find_curve(name));
    const Arithmetic arithmetic(toolkit, local_runner(toolkit));
    Rows weights(65, weight_bytes);
    for (std::size_t i = 0; i < 64; ++i) weights[i][i / 8] = static_cast<std::uint8_t>(1 << i % 8);
    const Bytes p = arithmetic.generator(Side::p);
    const Bytes q = arithmetic.generator(Side::q);
    const auto multiples = [&](Side side, View point) {
      std::vector<std::vector<Weighted>> lists;
      for (const View weight : weights.views()) lists.push_back({{weight, point}});
      return arithmetic.weighted_sums(side, lists);
    };
    const Rows of_p = multiples(Side::p, p);
    const std::vector<Bytes> compressed = arithmetic.encode(Side::p, of_p.views());
    EXPECT_EQ(std::set(compressed.begin(), compressed.end()).size(), 65U);

    const Rows of_q = multiples(Side::q, q);
    const Rows minus_p = arithmetic.multiply(Side::p, toolkit.facts.r - 1, std::array{View(p)});
    std::vector<std::vector<PointPair>> equations;
    for (std::size_t i = 0; i < 65; ++i) equations.push_back({{of_p[i], q}, {minus_p[0], of_q[i]}});
    EXPECT_THAT(arithmetic.are_one(arithmetic.miller(equations)), ::testing::Each(true));
  }
}

// These are all the values of the lowest three digits, and the largest weight.
TEST(Weights, NoneIsZeroAndNoTwoAreEqual) {
  const StagePrograms& toolkit = StagePrograms::of(*pairing::find_curve("bls12-381"));
  const Arithmetic arithmetic(toolkit, local_runner(toolkit));
  const Bytes p = arithmetic.generator(Side::p);
  Rows weights(12 * 12 * 12 + 1, weight_bytes);
  std::vector<std::vector<Weighted>> lists;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i][6] = static_cast<std::uint8_t>(i >> 8);
    weights[i][7] = static_cast<std::uint8_t>(i);
    lists.push_back({{weights[i], p}});
  }
  std::ranges::fill(weights[weights.size() - 1], 0xff);
  const Rows multiples = arithmetic.weighted_sums(Side::p, lists);
  EXPECT_TRUE(std::ranges::none_of(multiples.views(), is_identity));
  const std::vector<Bytes> compressed = arithmetic.encode(Side::p, multiples.views());
  EXPECT_EQ(std::set(compressed.begin(), compressed.end()).size(), weights.size());
}

}  // namespace
}  // namespace pairbatch::signature
