#include <algorithm>

#include <gmock/gmock.h>

#include "host/runtime/known_answers.hpp"
#include "host/runtime/reference_worker.hpp"
#include "tests/support/full_run.hpp"
#include "tests/support/outside_subgroup.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::HasSubstr;

using Choice = std::pair<const pairing::Curve*, pairing::Pairing>;

std::vector<Choice> every_pairing() {
  std::vector<Choice> choices;
  for (const pairing::Curve& curve : pairing::named_curves()) {
    if (!the_reference_takes(curve.name)) continue;
    for (const pairing::Pairing pairing : curve.pairings()) choices.emplace_back(&curve, pairing);
  }
  return choices;
}

std::string name_of_choice(const ::testing::TestParamInfo<Choice>& info) {
  std::string name = info.param.first->name + "_" + std::string(name_of(info.param.second));
  std::ranges::replace(name, '-', '_');
  return name;
}

class ReferenceAnswers : public ::testing::TestWithParam<Choice> {};

TEST_P(ReferenceAnswers, MatchTheVectors) {
  const pairing::Curve& curve = *GetParam().first;
  const pairing::Pairing pairing = GetParam().second;
  const auto worker = make_reference_worker(curve, pairing, 1);
  std::vector<KnownAnswer> answers = known_answers(curve, pairing);
  answers.resize(answers_for_the_reference(curve.name, answers.size()));
  // Each takes seconds on e3-509, and four smaller curves run the same code on all of theirs.
  if (curve.name == "e3-509" && pairing != curve.pairings().front()) answers.resize(1);
  for (const KnownAnswer& answer : answers) {
    EXPECT_EQ(worker->compute({}, answer.record), answer.result)
        << curve.name << ", " << name_of(pairing) << ", " << answer.note;
  }
}

INSTANTIATE_TEST_SUITE_P(, ReferenceAnswers, ::testing::ValuesIn(every_pairing()), name_of_choice);

TEST(Reference, RefusesEveryPointOutsideItsSubgroup) {
  for (const pairing::Curve& curve : pairing::named_curves()) {
    const std::vector<KnownAnswer> refusals = outside_subgroup(curve);
    if (refusals.empty() || !the_reference_takes(curve.name)) continue;
    const auto worker = make_reference_worker(curve, pairing::Pairing::tate, 1);
    for (const KnownAnswer& answer : refusals) {
      EXPECT_EQ(worker->compute({}, answer.record), answer.result)
          << curve.name << ", " << answer.note;
    }
  }
}

class ReferenceProgram : public ShellTest {
 protected:
  Outcome check_with(const std::string& reference) {
    put("reference", "#!/bin/sh\n" + reference);
    return shell(
        "chmod +x reference; PAIRBATCH_REFERENCE=$PWD/reference pairbatch pair --curve e2-toy "
        "--device cpu --check 1 $VECTORS/e2-toy.jsonl");
  }
};

TEST_F(ReferenceProgram, ItsAbsenceIsExplainedAndStopsOnlyWhatNeedsIt) {
  const std::string alone = "cp $(which pairbatch) . && PATH=/nowhere ./pairbatch ";
  EXPECT_EQ(shell(alone + "pair --curve e2-toy --device cpu $VECTORS/e2-toy.jsonl").status, 0);
  for (const char* use : {"pair --device reference", "pair --check 0.1", "bench --unit"}) {
    const Outcome outcome = shell(alone + use + " --curve e2-toy");
    EXPECT_EQ(outcome.status, 2) << use;
    EXPECT_THAT(outcome.err, HasSubstr("pairbatch-reference is not beside this program")) << use;
  }
}

TEST_F(ReferenceProgram, OneThatDiesIsReported) {
  const Outcome outcome = check_with("exit 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("stopped before it answered"));
}

TEST_F(ReferenceProgram, OneThatIsWrongFailsItsOwnKnownAnswers) {
  const Outcome outcome = check_with("exec cat /dev/zero");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("failed the known answer"));
}

TEST_F(ReferenceProgram, OnlyItLinksNtl) {
  EXPECT_THAT(shell("ldd $(which pairbatch-reference)").out, HasSubstr("libntl"));
  EXPECT_THAT(shell("ldd $(which pairbatch)").out,
              ::testing::AllOf(HasSubstr("libc.so"), ::testing::Not(HasSubstr("libntl")),
                               ::testing::Not(HasSubstr("libOpenCL"))));
}

}  // namespace
}  // namespace pairbatch::testing
