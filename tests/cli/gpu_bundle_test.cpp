#include <gmock/gmock.h>
#include <simdjson.h>

#include "tests/support/full_run.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

class GpuBundleTest : public ShellTest {
 protected:
  Outcome run_script_with(const std::string& program, const std::string& arguments) {
    return shell("mkdir 'a bundle' && cp " SOURCE_DIR
                 "/bench/gpu-bundle/run 'a bundle' && cp $(which " +
                 program + ") 'a bundle/pairbatch-bench' && 'a bundle/run' " + arguments);
  }
};

TEST_F(GpuBundleTest, TestsAndThenMeasuresEveryEngineOfACard) {
  const Outcome outcome =
      run_script_with("pairbatch-bench-on-fake", "--device cuda --curve e2-toy");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  simdjson::dom::parser parser;
  const simdjson::dom::element report = parser.parse(get("pairbatch-gpu-report.json"));
  EXPECT_TRUE(bool{report["complete"]});
  std::vector<std::string> steps;
  for (const simdjson::dom::element step : report["steps"]) {
    steps.push_back(std::string(step["step"]) + " " + std::string(step["engine"]));
    if (steps.back().starts_with("known")) {
      EXPECT_EQ(std::int64_t{step["matched"]}, 4 * 32);
    } else if (steps.back().starts_with("benchmark")) {
      EXPECT_GT(double{step["resident_pairings_per_second"]}, 0);
      EXPECT_GT(double{step["from_host"]["pairings_per_second"]}, 0);
    }
  }
  EXPECT_THAT(steps,
              ::testing::ElementsAre("known answers clmul", "known answers clmul-packed",
                                     "known answers clmul-table", "known answers cooperative",
                                     "tuning clmul", "benchmark clmul", "benchmark clmul-packed",
                                     "benchmark clmul-table", "benchmark cooperative"));
  const std::string best(report["steps"].at(4)["best_engine"]);
  const simdjson::dom::element table = parser.parse(get("pairbatch-tuning.json"));
  EXPECT_EQ(std::int64_t{table["format_version"]}, 1);
  EXPECT_EQ(std::string(table["tunings"].at(0)["engine"]), best);
  EXPECT_EQ(shell("PAIRBATCH_TUNING=pairbatch-tuning.json pairbatch pair --curve e2-toy --device "
                  "cpu $VECTORS/e2-toy.jsonl")
                .status,
            0);
}

TEST_F(GpuBundleTest, TimesVerificationAndE2239BeforeAnythingElse) {
  const Outcome outcome = shell(
      "pairbatch-bench-on-fake gpu --device cuda --claims 1 --curve e2-toy --curve e2-239 "
      "--curve bls12-381 2>said & for _ in $(seq 6000); do [ $(grep -vc compiling said) -ge 3 ] && "
      "break; "
      "sleep 0.1; done; kill $!; grep -v compiling said | head -n 3");
  EXPECT_THAT(lines_of(outcome.out),
              ::testing::ElementsAre("pairbatch: verification, chained on cuda:0, bls12-381: ok",
                                     "pairbatch: benchmark, clmul on cuda:0, e2-239: ok",
                                     "pairbatch: known answers, clmul on cuda:0, e2-239: ok"));
  simdjson::dom::parser parser;
  const simdjson::dom::element report = parser.parse(get("pairbatch-gpu-report.json"));
  EXPECT_GT(double{report["steps"].at(0)["stages"]["hash"]["seconds"]}, 0);
}

class SlowGpuBundleTest : public GpuBundleTest, public ::testing::WithParamInterface<bool> {};

TEST_P(SlowGpuBundleTest, VerifiesSignaturesOverAPrimeField) {
  const Outcome outcome =
      run_script_with("pairbatch-bench-on-fake", "--device cuda --curve bn254 --claims 2");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  simdjson::dom::parser parser;
  const simdjson::dom::element report = parser.parse(get("pairbatch-gpu-report.json"));
  const simdjson::dom::element step =
      report["steps"].at(5);  // after four of known answers, and a tuning
  EXPECT_EQ(std::string_view(step["step"]), "verification");
  EXPECT_GE(std::int64_t{step["claims"]}, 2);
  EXPECT_GT(double{step["verifications_per_second"]}, 0);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("proofs, chained on cuda:0, bn254: ok"));
}

INSTANTIATE_TEST_SUITE_P(, SlowGpuBundleTest, ::testing::ValuesIn(only_in_the_full_run()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SlowGpuBundleTest);

TEST_F(GpuBundleTest, AMissingCardIsNoPass) {
  const Outcome outcome = run_script_with("pairbatch-bench", "--device cuda:99");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("cannot use cuda:99"));
  EXPECT_FALSE(std::filesystem::exists(folder / "pairbatch-gpu-report.json"));
}

}  // namespace
}  // namespace pairbatch::testing
