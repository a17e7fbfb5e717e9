// --curve FILE.

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"
#include "tests/support/user_curves.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class UserCurveCommandsTest : public ShellTest {
 protected:
  void SetUp() override {
    ShellTest::SetUp();
    put("e2.json", user_curves.at("own-e2-239"));
    put("e3.json", user_curves.at("own-e3-47"));
    put("h2.json", user_curves.at("own-h2-43"));
  }

  // The CPU's answer, which must be the reference's too.
  void expect_agreement(const std::string& command, const std::string& input) {
    const Outcome ours = shell(command + " --device cpu", input);
    EXPECT_EQ(ours.status, 0) << command << ours.err;
    EXPECT_THAT(ours.out, Not(::testing::IsEmpty()));
    EXPECT_EQ(ours.out, shell(command + " --device reference", input).out) << command;
  }
};

TEST_F(UserCurveCommandsTest, PairingsAndMultiplesAgreeWithTheReferenceInEachFamily) {
  for (const std::string file : {"e2.json", "e3.json", "h2.json"}) {
    const std::string pairs = shell("pairbatch sample --count 4 --seed 1 --curve " + file).out;
    expect_agreement("pairbatch pair --curve " + file, pairs);
    expect_agreement(R"(sed 's/^{/{"n": "0x1234567", /' | pairbatch mul --curve )" + file, pairs);
  }
}

TEST_F(UserCurveCommandsTest, ARawFileOpensOnlyWithItsUserCurve) {
  ASSERT_EQ(shell("pairbatch sample --curve e2.json --count 4 --format raw -o pairs").status, 0);
  EXPECT_EQ(shell("pairbatch pair --curve e2.json --format raw --device cpu pairs").status, 0);
  const Outcome other = shell("pairbatch pair --curve e2-239 --format raw --device cpu pairs");
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("e2-239-"));
}

TEST_F(UserCurveCommandsTest, TheBenchmarkCallsItUnassessed) {
  EXPECT_THAT(shell("pairbatch bench --curve e2.json --device cpu --seconds 0 --json").out,
              HasSubstr(R"("security": "unassessed")"));
}

TEST_F(UserCurveCommandsTest, AKernelIsCompiledOnceAndThenNeedsNoCompiler) {
  const std::string bench =
      "PAIRBATCH_CACHE_DIR=cache pairbatch bench --curve h2.json --device cpu --seconds 0";
  const Outcome without = shell("PAIRBATCH_CXX=/nowhere " + bench);
  EXPECT_EQ(without.status, 2);
  EXPECT_THAT(without.err, HasSubstr("needs c++; install it, or set PAIRBATCH_CXX"));
  EXPECT_THAT(shell(bench + " 2>&1").out, HasSubstr("compiling"));
  const Outcome cached = shell("PAIRBATCH_CXX=/nowhere " + bench);
  EXPECT_EQ(cached.status, 0);
  EXPECT_EQ(cached.err, "");
}

TEST_F(UserCurveCommandsTest, ARefusalNamesTheFileAndTheCause) {
  put("reducible.json", R"({"format_version":1,"family":"e2","modulus":"x^239+x^37+1","b":1})");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"pair --curve reducible.json", "reducible.json: the modulus is reducible"},
           {"pair --curve missing.json", "cannot read missing.json"},
           {"pair --curve .", "cannot read ."},
           {"pair --curve /dev/zero", "at most 65536 bytes"},
           {"keygen --curve e2.json -o key", "has no signatures"}}) {
    const Outcome outcome = shell("pairbatch " + command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
  }
}

}  // namespace
}  // namespace pairbatch::testing
