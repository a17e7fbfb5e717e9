// The groups' programs on every engine. tests/groups/ judges their formulas.

#include <gmock/gmock.h>

#include "host/protocols/group_batches.hpp"
#include "host/runtime/known_answers.hpp"
#include "kernels/pairing/programs.hpp"
#include "tests/support/engines.hpp"

namespace pairbatch::testing {
namespace {

using groups::GroupPrograms;
using groups::Kind;
using groups::Operation;

class GroupEngineTest : public WholePairingTest {
 protected:
  Elements run(const GroupPrograms& programs, Operation operation, View records) {
    return elements_of(programs, operation,
                       PlanWorker(opened(), programs.plan(operation)).compute({}, records));
  }
};

TEST_P(GroupEngineTest, GivesTheKnownMultipleAndRestoresWhatItCompresses) {
  for (const Kind kind : {Kind::g1, Kind::g2, Kind::gt}) {
    if (kind == Kind::g2 && !curve().has_second_group()) continue;
    if (kind == Kind::gt && curve().pairings().empty()) continue;
    SCOPED_TRACE(name_of(kind));
    const GroupPrograms& programs = GroupPrograms::of(curve(), kind);
    PlanWorker multiplier(opened(), programs.plan(Operation::multiply));
    EXPECT_NO_THROW(programs.self_test().run(multiplier, 2));
    if (engine().pace != Pace::hardware && !curve().is_toy()) continue;
    if (kind == Kind::g1 && curve().family == pairing::Family::dl) continue;  // no point generates

    Bytes both = copy_of(programs.generator());
    append(both, programs.generator());
    const Bytes twice = run(programs, Operation::add, both).bytes;
    const Elements restored =
        run(programs, Operation::decompress, run(programs, Operation::compress, twice).bytes);
    EXPECT_THAT(restored.statuses, ::testing::ElementsAre(Status::ok));
    EXPECT_EQ(restored.bytes, twice);
  }
}

// One curve for each family and each kind of field.
INSTANTIATE_TEST_SUITE_P(, GroupEngineTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"e2-toy", "e3-toy", "h2-toy",
                                                                      "h7-29", "otz-41", "otz-83",
                                                                      "bn254", "k8"})),
                         EngineTest::name);

using FixedEngineTest = WholePairingTest;

TEST_P(FixedEngineTest, ThePartsOfAFixedPairingGiveTheKnownAnswer) {
  const pairing::Pairing usual = curve().pairings().front();
  const KnownAnswer answer = self_test_for(curve(), usual, pairing::Shape::dd).answers.at(1);
  const program::Specialiser formula = with_fixed_side(
      curve(), {usual, curve().algorithms(usual).front()}, pairing::Shape::dd, pairing::Side::q);
  const Bytes constants = load(formula.precomputation()).compute({}, answer.record);
  Bytes without_q = answer.record;
  std::fill_n(without_q.rbegin(), curve().element_bytes(), 0xff);
  EXPECT_EQ(load(formula.residue(constants, curve().result_bytes())).compute({}, without_q),
            answer.result);
}

INSTANTIATE_TEST_SUITE_P(, FixedEngineTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"e2-toy", "e3-toy", "h7-29",
                                                                      "bn254"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
