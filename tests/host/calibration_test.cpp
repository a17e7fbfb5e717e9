// The search is given made-up rates, as no test depends on a time.

#include "host/api/calibration.hpp"

#include <cmath>
#include <map>

#include <gmock/gmock.h>

#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

const std::vector<std::string> variants = {"first", "second", "third"};

// A device that would take batches of 4,096, and whose rate falls away from `best_batch`.
TryOut device_with(const std::map<std::string, double>& rates, double best_batch = 4096) {
  return [=](const Tuning& tuning, double /*to_beat*/) -> Trial {
    const std::size_t batch = tuning.batch > 0 ? tuning.batch : 4096;
    const double octaves = std::abs(std::log2(static_cast<double>(batch) / best_batch));
    return {rates.at(tuning.variant) / (1 + octaves / 4), batch, 48};
  };
}

TEST(CalibrationTest, TheFastestVariantWinsUnlessItsLeadMayBeNoise) {
  EXPECT_EQ(best_tuning(variants, device_with({{"first", 5}, {"second", 9}, {"third", 7}})),
            Tuning("second", 0));
  EXPECT_EQ(best_tuning(variants, device_with({{"first", 100}, {"second", 102}, {"third", 7}})),
            Tuning("first", 0));
}

TEST(CalibrationTest, OnlyTheWinningEngineTriesANarrowerVector) {
  const std::vector<std::string> two_engines = {"a-wide", "a-half", "b-wide", "b-half", "b-least"};
  EXPECT_EQ(best_tuning(two_engines, device_with({{"a-wide", 1}, {"b-wide", 2}, {"b-half", 3}})),
            Tuning("b-half", 0));
}

TEST(CalibrationTest, AnUnluckyFirstTrialDoesNotUnseatTheBest) {
  int calls = 0;
  const TryOut steady = device_with({{"first", 9}, {"second", 6}, {"third", 6}});
  const TryOut noisy = [&](const Tuning& tuning, double to_beat) {
    return calls++ == 0 ? Trial{1, 4096, 48} : steady(tuning, to_beat);
  };
  EXPECT_EQ(best_tuning(variants, noisy), Tuning("first", 0));
}

TEST(CalibrationTest, AVariantThatFailsIsPassedOver) {
  EXPECT_EQ(best_tuning(variants, device_with({{"first", 0}, {"second", 0}, {"third", 1}})),
            Tuning("third", 0));
  EXPECT_EQ(best_tuning(variants, device_with({{"first", 0}, {"second", 0}, {"third", 0}})),
            Tuning("first", 0));
}

TEST(CalibrationTest, TheBatchMovesEitherWayInWholeGroupsAndWithinItsLimit) {
  const auto batch_for = [](double best) {
    return best_tuning(std::span(variants).first(1), device_with({{"first", 1e9}}, best)).batch;
  };
  EXPECT_EQ(batch_for(60'000), 65'536U);
  EXPECT_EQ(batch_for(1e7), 1U << 20);
  EXPECT_EQ(batch_for(250), 240U);
  EXPECT_EQ(batch_for(1), 48U);
}

using CalibrationCacheTest = ShellTest;

TEST_F(CalibrationCacheTest, AutoCalibratesOnceAndAgainIfTheEntryIsDamaged) {
  const std::string pair =
      "pairbatch sample --curve bn254 --count 9 --seed 1 | PAIRBATCH_CACHE_DIR=cache pairbatch "
      "pair --curve bn254";
  const auto entries = [&] {
    return shell("stat -c '%n %i %y' $(grep -lE 'montgomery-|chained-' cache/*)").out;
  };
  const std::string expected = shell(pair + " --device cpu").out;
  EXPECT_EQ(shell(pair + " --batch 4").out, expected);
  ASSERT_EQ(entries(), "");

  EXPECT_EQ(shell(pair).out, expected);
  const std::string first = entries();
  EXPECT_NE(first, "");
  EXPECT_EQ(shell(pair).out, expected);
  EXPECT_EQ(entries(), first);

  EXPECT_EQ(shell("truncate -s 36 cache/* && " + pair).out, expected);
  EXPECT_NE(entries(), "");
}

}  // namespace
}  // namespace pairbatch::testing
