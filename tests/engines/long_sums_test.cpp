// The methods for many points, each beside the plain one, on points that an attacker chose.

#include <random>

#include <gmock/gmock.h>
#include <pairbatch/signer.hpp>

#include "host/protocols/affine_sums.hpp"
#include "host/protocols/randomness.hpp"
#include "host/protocols/weighted_sums.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/forgeries.hpp"

namespace pairbatch::testing {
namespace {

using groups::GroupSteps;
using groups::Operation;

class LongSumsTest : public EngineTest {
 protected:
  static constexpr std::uint32_t distinct = 64;

  // Multiples of the generator with z = 1, then their negatives, and then the identity.
  static Array some_points(const GroupSteps& steps) {
    Executor& executor = steps.executor;
    const groups::BatchWeights weights(steps, signature::secret_numbers(distinct));
    const Array multiples = weights.sums(steps, counting(distinct),
                                         executor.gather(steps.generator(), Indices(distinct, 0)),
                                         Segments(distinct, 1));
    const Array all = executor.join(std::array{multiples, steps.map(Operation::negate, multiples),
                                               executor.gather(multiples, Indices{no_row})});
    return steps.read(steps.map(Operation::to_raw, all)).members;
  }

  // In each eight pairs of neighbours, there is often one that is equal or opposite, and often
  // none.
  Indices drawn(std::size_t count, std::uint32_t choices) {
    Indices rows(count);
    std::ranges::generate(rows, [&] { return static_cast<std::uint32_t>(random_() % choices); });
    return rows;
  }

  static bool adds_affinely(DeviceEngine& engine) {
    return std::exchange(engine.counts->totals, {}).stages.contains("add_affine");
  }

 private:
  std::mt19937 random_{2026};
};

TEST_P(LongSumsTest, AffineSumsAreTheCompleteOnesWithEqualOppositeAndIdentityPoints) {
  const Segments segments = {0, 1, 2, 9000, 3, 0, 701, 16, 1};
  for (const pairing::Side side : {pairing::Side::p, pairing::Side::q}) {
    Executor executor(*opened());
    const GroupSteps steps(executor, groups::GroupPrograms::of(curve(), side));
    const Array points = some_points(steps);
    const Rows are_affine = executor.download(steps.map(Operation::is_affine, points));
    Indices rows = drawn(std::reduce(segments.begin(), segments.end()), 2 * distinct + 1);
    std::fill_n(&rows[100], 64, 5);
    for (std::uint32_t i = 0; i < 64; ++i) rows[200 + i] = 7 + i % 2 * distinct;
    const Array sums = affine_sums(steps, groups::Selection::of(steps.executor, points, rows),
                                   segments, are_affine.bytes());
    EXPECT_EQ(steps.encode(sums),
              steps.encode(steps.sums(executor.gather(points, rows), segments)));
    EXPECT_TRUE(adds_affinely(*opened()));
  }
}

TEST_P(LongSumsTest, PippengersSumsAreThoseOfEachPointWeighedAlone) {
  const Segments segments = {200, 3, 0, 450};
  const std::size_t count = std::reduce(segments.begin(), segments.end());
  std::vector<groups::WeightNumber> numbers = signature::secret_numbers(count);
  std::fill_n(numbers.begin(), 40, 0);
  std::fill_n(numbers.begin() + 40, 40, ~0UL);
  for (const pairing::Side side : {pairing::Side::p, pairing::Side::q}) {
    Executor executor(*opened());
    const GroupSteps steps(executor, groups::GroupPrograms::of(curve(), side));
    const Array affine = some_points(steps);
    const Array points =
        executor.join(std::array{affine, steps.sums(affine.slice(0, 20), Segments(10, 2))});
    const Array members =
        executor.gather(points, drawn(count, static_cast<std::uint32_t>(points.count)));
    const groups::BatchWeights weights(steps, numbers);
    const Array alone = weights.sums(steps, counting(count), members, Segments(count, 1));
    EXPECT_EQ(steps.encode(weights.sums(steps, counting(count), members, segments)),
              steps.encode(steps.sums(alone, segments)));
    EXPECT_TRUE(adds_affinely(*opened()));
  }
}

// The emulated IFMA engines are here for processors that lack it.
std::vector<EngineTest::ParamType> cases_on_cpus(const std::vector<std::string>& curves) {
  return EngineTest::cases(curves, [](const Engine& engine, const pairing::Curve& curve) {
    if (engine.label == "simde")
      return engine.variant == "montgomery-ifma" && curve.name == "bn254";
    return engine.label == "cpu" && (curve.name == "bn254" || engine.takes_every_field);
  });
}

INSTANTIATE_TEST_SUITE_P(, LongSumsTest, ::testing::ValuesIn(cases_on_cpus({"bls12-381", "bn254"})),
                         EngineTest::name);

using MixedBatchTest = EngineTest;

// It is large enough for every method here, and its size leaves a tail that is packed.
TEST_P(MixedBatchTest, AVerdictIsTheSameAloneAndInABatch) {
  opened()->packs_small_launches = opened()->traits.groups->can_pack_lanes &&
                                   !packed_forms(codegen::Platform::cpu, engine().variant).empty();
  std::vector<Claim> claims = ClaimSampler({}, 4, 2).next(201);
  Bytes order_3(48);
  order_3.front() = 0x80;
  Bytes identity(96);
  identity.front() = 0xc0;
  claims[3].signature = claims[4].signature;
  claims[20].keys = {order_3};
  claims[41].signature = plus_any_point(claims[41].signature, point_of_order_13());
  claims[42].signature = identity;
  claims[43].signature.pop_back();
  claims[200].messages[0][0] ^= 1;
  std::fill_n(claims.begin() + 100, 20, claims[99]);

  const std::vector<Verdict> together = verify({}, claims);
  EXPECT_EQ(std::ranges::count(together, Verdict::valid), 201 - 6);
  for (const std::size_t i : {0UL, 3UL, 4UL, 20UL, 41UL, 42UL, 43UL, 100UL, 200UL})
    EXPECT_EQ(verify({}, {&claims[i], 1}).front(), together[i]) << i;
}

INSTANTIATE_TEST_SUITE_P(, MixedBatchTest,
                         ::testing::ValuesIn(EngineTest::cases({"bls12-381"},
                                                               [](const Engine& engine,
                                                                  const pairing::Curve&) {
                                                                 return engine.label == "cpu";
                                                               })),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(MixedBatchTest);

}  // namespace
}  // namespace pairbatch::testing
