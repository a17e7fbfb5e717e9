#include <algorithm>

#include "tests/engines/pairing_fixture.hpp"
#include "tests/support/full_run.hpp"

namespace pairbatch::testing {
namespace {

using pairing::Pairing;
using pairing::Shape;

bool is_slow(const Engine& engine, const pairing::Curve& curve) {
  return engine.pace != Pace::hardware &&
         curve.field.degree() > (curve.family == pairing::Family::e2 ? 500 : 100);
}

// Each program gets its own shape shuffled among all the cheaper ones that may ride with it.
TEST_P(PairingTest, EveryKnownAnswerMatchesForEveryPairingAndShape) {
  for (const Pairing pairing : curve().pairings()) {
    // An emulator's smaller fields have every pairing, and the large ones add only arithmetic.
    const bool is_emulator = engine().label == "simde" || engine().label == "fake_cuda";
    if (is_emulator && is_slow(engine(), curve()) && pairing != usual_pairing()) continue;
    for (const Shape shape : curve().shapes()) {
      // Pairings differ only after the loop, and shapes only up to it, so emulators take a cross.
      if (engine().pace != Pace::hardware && pairing != usual_pairing() && shape != Shape::dd)
        continue;
      SCOPED_TRACE(std::string(name_of(pairing)) + ", " +
                   std::string(pairing::shape_names.at(index_of(shape))));
      std::vector<KnownAnswer> answers = known_answers(curve(), pairing);
      std::erase_if(answers, [&](const KnownAnswer& each) {
        return !takes(shape, curve().shape_of(each.record.data()));
      });
      ASSERT_GE(answers.size(), shape == widest_shape() ? 10U : 4U);
      std::shuffle(answers.begin(), answers.end(), std::mt19937_64(seed));
      PlanWorker worker = load(pairing_program(curve(), pairing, shape));
      expect_right(worker, each_of(answers));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, PairingTest, ::testing::ValuesIn(WholePairingTest::cases()),
                         EngineTest::name);

class LaneTest : public PairingTest {};

// The sizes straddle lane boundaries, where padding bugs live.
TEST_P(LaneTest, BatchesAroundTheLaneCountMatchTheReference) {
  PlanWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  const std::vector<KnownAnswer> answers = pool();
  const std::size_t lanes = worker.kernel().shape.lanes;
  for (const std::size_t count : {std::size_t{0}, std::size_t{1}, lanes - 1, lanes, lanes + 1}) {
    expect_right(worker, draw(answers, count));
  }
}

INSTANTIATE_TEST_SUITE_P(, LaneTest,
                         ::testing::ValuesIn(WholePairingTest::cases({}, std::not_fn(is_slow))),
                         EngineTest::name);

class UserCurveTest : public PairingTest {};

TEST_P(UserCurveTest, EveryPairingAgreesWithTheReference) {
  Bytes records =
      Sampler(curve().name, seed, "mixed").next(engine().pace == Pace::hardware ? 8 : 2);
  records.insert(records.end(), curve().record_bytes(), 0);
  records.insert(records.end(), curve().record_bytes(), 3);
  for (const Pairing pairing : curve().pairings()) {
    const Bytes results =
        load(pairing_program(curve(), pairing, widest_shape())).compute({}, records);
    EXPECT_EQ(results.front(), static_cast<std::uint8_t>(Status::ok));
    EXPECT_EQ(results, make_reference_worker(curve(), pairing, 1)->compute({}, records))
        << name_of(pairing);
    if (engine().pace != Pace::hardware) break;
  }
}

INSTANTIATE_TEST_SUITE_P(, UserCurveTest, ::testing::ValuesIn(EngineTest::user_curve_cases()),
                         EngineTest::name);

class LargeBatchTest : public PairingTest {};

// Where OpenCL is a CPU, the threads of `cooperative` take turns.
bool takes_large_batches(const Engine& engine, const pairing::Curve& /*curve*/) {
  return engine.pace == Pace::hardware &&
         (is_full_run() || engine.label == "cuda" || engine.variant != "cooperative");
}

TEST_P(LargeBatchTest, EveryOneOf100003ItemsIsRight) {
  PlanWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, draw(pool(), 100'003));
}

INSTANTIATE_TEST_SUITE_P(, LargeBatchTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"e2-toy", "e2-239", "e3-toy",
                                                                      "e3-97", "h2-toy"},
                                                                     takes_large_batches)),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(LargeBatchTest);

}  // namespace
}  // namespace pairbatch::testing
