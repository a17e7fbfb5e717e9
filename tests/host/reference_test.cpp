#include <gmock/gmock.h>

#include "host/workers/known_answers.hpp"
#include "host/workers/reference_worker.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::HasSubstr;

class ReferenceAnswers : public ::testing::TestWithParam<std::tuple<std::size_t, std::size_t>> {};

TEST_P(ReferenceAnswers, MatchEveryRecordOfTheVectors) {
  const pairing::Curve& curve = pairing::named_curves().at(std::get<0>(GetParam()));
  const pairing::Pairing pairing = curve.pairings().at(std::get<1>(GetParam()));
  const auto worker = make_reference_worker(curve, pairing, 1);
  for (const KnownAnswer& answer : known_answers(curve, pairing)) {
    EXPECT_EQ(worker->compute({}, answer.record), answer.result)
        << curve.name << ", " << name_of(pairing) << ", " << answer.note;
  }
}

INSTANTIATE_TEST_SUITE_P(, ReferenceAnswers,
                         ::testing::Combine(::testing::Range(std::size_t{0},
                                                             pairing::named_curves().size()),
                                            ::testing::Range(std::size_t{0}, std::size_t{4})));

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
