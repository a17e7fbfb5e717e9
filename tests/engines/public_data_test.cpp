#include "tests/support/public_data.hpp"

#include <algorithm>

#include "tests/support/engines.hpp"

namespace pairbatch::testing {
namespace {

using PublicClaimsTest = WholePairingTest;
using PublicChecksTest = WholePairingTest;

TEST_P(PublicClaimsTest, EveryVerdictIsThePublishedOne) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const PublicBatch& batch : public_batches()) {
    std::vector<Claim> claims;
    for (const PublicClaim& each : batch.cases) claims.push_back(each.claim);
    const std::vector<Verdict> verdicts = verify(batch.suite, claims);
    ASSERT_EQ(verdicts.size(), claims.size());
    for (std::size_t i = 0; i < claims.size(); ++i) {
      EXPECT_TRUE(batch.cases[i].expected.admits(verdicts[i]))
          << batch.cases[i].name << ": " << describe(verdicts[i]);
    }
  }
}

TEST_P(PublicChecksTest, EveryVerdictIsThePublishedOne) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const std::vector<PublicCheck> cases = public_checks(curve().name);
  std::vector<Bytes> inputs(cases.size());
  std::ranges::transform(cases, inputs.begin(), &PublicCheck::input);
  const std::vector<Verdict> verdicts = check(inputs);
  ASSERT_EQ(verdicts.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(describe(verdicts[i]), describe(cases[i].expected)) << cases[i].name;
  }
}

INSTANTIATE_TEST_SUITE_P(, PublicClaimsTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"bls12-381"})),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PublicClaimsTest);
INSTANTIATE_TEST_SUITE_P(, PublicChecksTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"bls12-381", "bn254"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
