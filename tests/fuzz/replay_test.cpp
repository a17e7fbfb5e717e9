// Keeps the targets working between runs of the fuzzer.

#include <random>

#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"

namespace pairbatch::fuzz {

void count_outcome(std::size_t /*variant*/, std::uint8_t /*outcome*/) {}

namespace {

using FuzzTargetTest = ::testing::TestWithParam<NamedTarget>;

TEST_P(FuzzTargetTest, TheJudgeAgreesOnEachSeedAndOnSomeWithABitChanged) {
  const Target target = GetParam().make();
  std::mt19937 random(1);
  for (const std::string& seed : target.seeds) {
    EXPECT_NO_THROW(target.test(seed)) << ::testing::PrintToString(seed);
    for (int i = 0; i < 4; ++i) {
      std::string changed = seed;
      const std::size_t bit = random() % (8 * seed.size());
      changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
      EXPECT_NO_THROW(target.test(changed)) << ::testing::PrintToString(changed);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, FuzzTargetTest, ::testing::ValuesIn(targets),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace pairbatch::fuzz
