// Every algorithm of a pairing gives its known answers, and refuses what the pairing does not take.

#include <algorithm>

#include "host/runtime/known_answers.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/outside_subgroup.hpp"

namespace pairbatch::testing {
namespace {

using pairing::Algorithm;
using pairing::Pairing;

class AlgorithmTest : public WholePairingTest {
 protected:
  void expect_right(pairing::Method method, const std::vector<KnownAnswer>& answers) {
    SCOPED_TRACE(std::string(name_of(method.pairing)) + " by " +
                 std::string(name_of(method.algorithm)));
    PlanWorker worker(opened(), pairing_plan(curve(), method));
    for (const pairing::Shape shape : curve().shapes()) {
      std::vector<KnownAnswer> taken = answers;
      std::erase_if(taken, [&](const KnownAnswer& each) {
        return !takes(shape, curve().shape_of(each.record.data()));
      });
      const Bytes results = worker.compute(shape, joined(taken).record);
      for (auto next = results.begin(); const KnownAnswer& answer : taken) {
        EXPECT_EQ(Bytes(next, next + curve().result_bytes()), answer.result) << answer.note;
        next += curve().result_bytes();
      }
    }
  }
};

TEST_P(AlgorithmTest, EachGivesEveryKnownAnswerAndRefusesPointsOutsideTheSubgroup) {
  const std::vector<KnownAnswer> refusals = outside_subgroup(curve());
  ASSERT_EQ(refusals.empty(), !curve().needs_subgroup_check());
  for (const Pairing pairing : curve().pairings()) {
    std::vector<KnownAnswer> answers =
        self_test_for(curve(), pairing, curve().shapes().back()).answers;
    answers.insert(answers.begin() + 2, refusals.begin(), refusals.end());
    for (const Algorithm algorithm : curve().algorithms(pairing)) {
      // Algorithms differ up to the final exponentiation, and pairings after it, so a slow device
      // takes a cross.
      const bool is_crossed =
          pairing == curve().pairings().front() || algorithm == curve().algorithms(pairing).front();
      if (is_crossed || engine().label == "cpu") expect_right({pairing, algorithm}, answers);
    }
  }
}

// The formulas are the same on every engine, so one of each kind will do. Between them, the e2, e3
// and h2 curves have both signs of mu and every class of m that a loop tells apart.
std::vector<EngineTest::ParamType> algorithm_cases() {
  const auto applies = [](const Engine& engine, const pairing::Curve& curve) {
    if (engine.label == "cpu") return is_usual_engine(engine, curve);
    const bool has_choices =
        curve.name == "tz2-79" || curve.name == "tzp-160" || curve.name == "nss-512";
    return engine.label == "cuda" || (has_choices && engine.variant != "cooperative" &&
                                      (engine.label == "opencl" || engine.label == "fake_cuda"));
  };
  return WholePairingTest::cases(
      {"e2-toy", "e2-239", "e2-307", "e2-457",    "e3-toy",  "e3-97",   "e3-127", "e3-193",
       "h2-toy", "h2-79",  "h2-239", "tz2-79",    "tz2-103", "tz2-157", "tz3-43", "tzp-160",
       "k7",     "k8",     "k10",    "freeman10", "bn256",   "nss-512", "ss-512"},
      applies);
}

INSTANTIATE_TEST_SUITE_P(, AlgorithmTest, ::testing::ValuesIn(algorithm_cases()), EngineTest::name);

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(AlgorithmTest);

}  // namespace
}  // namespace pairbatch::testing
