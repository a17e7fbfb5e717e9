// What a batch costs, counted in the records that each program is given.

#include <numeric>

#include <gmock/gmock.h>
#include <pairbatch/signer.hpp>

#include "host/protocols/pairing_steps.hpp"
#include "host/protocols/verification.hpp"
#include "host/protocols/weighted_sums.hpp"
#include "host/support/integers.hpp"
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
    work = 0;
    EXPECT_EQ(verify_uncached(*cpu, rules, claims), expected);
    return work;
  }

  void SetUp() override {
    cpu->on_launch = [this](const NamedProgram& named, std::span<const Array> columns) {
      const Array& first = columns.front();
      const program::Cost cost = cost_of(named.program);
      counts[named.stage] += first.count;
      work += static_cast<double>(first.count * (cost.products + cost.reductions));
      if (named.stage == "weigh" || named.stage == "weigh_4")
        weights.insert(copy_of(first.block->buffer->host().first(first.width)));
    };
  }

  static bool none(std::size_t /*index*/) { return false; }

  Rules rules{Suite()};
  std::shared_ptr<DeviceEngine> cpu = DeviceEngine::local(rules.curve.field);
  std::map<std::string, std::size_t> counts;
  double work = 0;
  std::set<Bytes> weights;  // the first of each batch
};

TEST_F(SearchTest, OneBadClaimIn1024RepeatsNoHashAndFewLoops) {
  const std::vector<Claim> claims = ClaimSampler({}, 1).next(1024);
  const double clean = expect_found(claims, none);
  EXPECT_EQ(counts["miller_8"], 128U);
  EXPECT_EQ(counts["is_one"], 1U);
  EXPECT_EQ(counts["in_subgroup"], 2U * 64);
  EXPECT_EQ(counts["join_places"], 1U);

  EXPECT_LT(expect_found(claims, [](std::size_t i) { return i == 700; }), 1.15 * clean);
  EXPECT_EQ(counts["hash"], 1024U);
  EXPECT_EQ(counts["miller_8"], 128U);
  EXPECT_EQ(counts["is_one"], 1U + 16 + 8 + 8);

  EXPECT_LT(expect_found(claims, [](std::size_t) { return true; }), 3 * clean);
}

TEST_F(SearchTest, EqualMessagesShareOneHashAndOneLoop) {
  expect_found(ClaimSampler({}, 1, 1).next(100), none);
  EXPECT_EQ(counts["hash"], 1U);
  EXPECT_EQ(counts["miller_1"] + 2 * counts["miller_2"] + 4 * counts["miller_4"], 2U);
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

TEST_F(SearchTest, EachBatchDrawsItsOwnWeights) {
  const std::vector<Claim> claims = ClaimSampler({}, 3).next(8);
  expect_found(claims, none);
  expect_found(claims, none);
  EXPECT_EQ(weights.size(), 2U);
}

class WeightsTest : public ::testing::TestWithParam<const char*> {
 protected:
  // Of the side's generator.
  Array multiples(Side side, const std::vector<std::uint64_t>& integers) {
    const groups::GroupSteps group = steps.points(side);
    return groups::BatchWeights(group, integers)
        .sums(group, counting(integers.size()), copies(group.generator(), integers.size()),
              Segments(integers.size(), 1));
  }

  Array copies(const Array& one, std::size_t count) {
    return executor.gather(one, Indices(count, 0));
  }
  Bytes bytes_in(const Array& rows) { return copy_of(executor.download(rows).bytes()); }

  std::size_t distinct_among(const Array& points) {
    const std::vector<Bytes> compressed = steps.points(Side::p).encode(points);
    return std::set(compressed.begin(), compressed.end()).size();
  }

  const pairing::Curve& curve = *pairing::find_curve(GetParam());
  std::shared_ptr<DeviceEngine> cpu = DeviceEngine::local(curve.field);
  Executor executor{*cpu};
  groups::PairingSteps steps{executor, curve};
};

// Changing any one bit changes the multiple, so that no bit of the 64 is ignored.
TEST_P(WeightsTest, EveryBitCountsAndBothGroupsGetTheSameMultiple) {
  std::vector<std::uint64_t> weights = {0};
  for (int bit = 0; bit < 64; ++bit) weights.push_back(std::uint64_t{1} << bit);
  const Array of_p = multiples(Side::p, weights);
  EXPECT_EQ(distinct_among(of_p), 65U);

  const Segments singly(65, 1);
  const auto pairings = [&](const Array& p, const Array& q) {
    return bytes_in(steps.final_exponentiation(steps.miller(p, q, singly)));
  };
  EXPECT_EQ(pairings(of_p, copies(steps.points(Side::q).generator(), 65)),
            pairings(copies(steps.points(Side::p).generator(), 65), multiples(Side::q, weights)));
}

// These are all the values of the lowest three digits, and the largest weight.
TEST_P(WeightsTest, NoneIsZeroAndNoTwoAreEqual) {
  std::vector<std::uint64_t> weights(12UL * 12 * 12);
  std::iota(weights.begin(), weights.end(), 0);
  weights.push_back(~std::uint64_t{0});
  const Array points = multiples(Side::p, weights);
  EXPECT_THAT(bytes_in(steps.points(Side::p).map(groups::Operation::is_identity, points)),
              ::testing::Each(0));
  EXPECT_EQ(distinct_among(points), weights.size());
}

// The identity's Miller value must be one that the final exponentiation removes, and never 0.
TEST_P(WeightsTest, APairWithTheIdentityOnEitherSideCountsForNothing) {
  const Array p =
      executor.gather(steps.points(Side::p).generator(), Indices{0, 0, no_row, no_row, 0});
  const Array q =
      executor.gather(steps.points(Side::q).generator(), Indices{0, no_row, 0, no_row, no_row});
  EXPECT_THAT(steps.are_one(steps.miller(p, q, {2, 1, 1, 1})), ::testing::ElementsAre(0, 1, 1, 1));
}

TEST_P(WeightsTest, AnotherEngineMayDoTheFinalExponentiationsOfAFewRowsButNotOfMany) {
  const std::shared_ptr<DeviceEngine> sooner = DeviceEngine::local(steps.curve.field);
  executor.engine().leave_tails_to(steps.curve.field, sooner);
  const Array g = steps.points(Side::p).generator();
  const Array p =
      executor.join(std::array{g, steps.points(Side::p).map(groups::Operation::negate, g)});
  const Array q = executor.gather(steps.points(Side::q).generator(), Indices{0, 0});
  const Array one = steps.miller(p, q, {2});
  EXPECT_EQ(steps.are_one(one), Bytes{1});
  EXPECT_EQ(steps.are_one(steps.miller(p, q, {1, 1}).slice(0, 1)), Bytes{0});
  EXPECT_EQ(steps.are_one(executor.gather(one, Indices(99, 0))), Bytes(99, 1));
  EXPECT_EQ(sooner->counts->totals.stages["is_one"].records, 2U);
}

INSTANTIATE_TEST_SUITE_P(, WeightsTest, ::testing::Values("bls12-381", "bn254"));

}  // namespace
}  // namespace pairbatch::signature
