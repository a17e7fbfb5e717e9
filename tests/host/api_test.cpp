#include <future>
#include <set>

#include <pairbatch/pairbatch.hpp>

#include "tests/support/errors.hpp"

namespace pairbatch::testing {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes on_one_thread(const Bytes& records) {
  return Context({.devices = {"cpu"}, .threads = 1}).pair("e2-toy", "eta-t", records);
}

TEST(Api, UnknownNamesListTheKnownOnes) {
  constexpr auto code = ErrorCode::invalid_argument;
  expect_error([] { curve("e2-240"); }, code, "the curves are bls12-381, bn254, e2-toy");
  expect_error([] { Sampler("", 1); }, code, "no curve is named");
  expect_error([] { Context({{"gpu"}}); }, code, "auto, cpu, cuda, opencl, fpga,");
  expect_error([] { Context({{"cpu"}}).prepare("e2-toy", "ate"); }, code,
               "eta-t, r-ate, eta, tate");
  expect_error(
      [] {
        Context({{"cpu"}, "cooperative"}).prepare("e2-toy");
      },
      ErrorCode::device_unavailable, "bitsliced-portable");
}

TEST(Api, OptionsOutOfRangeAreRefused) {
  constexpr auto code = ErrorCode::invalid_argument;
  expect_error([] { Context({.threads = 1025}); }, code, "1024 threads");
  expect_error([] { Context({.batch = (1 << 20) + 1}); }, code, "1048576 records");
  expect_error([] { Context({{"cpu", "auto"}}); }, code, "cannot be combined");
  for (const double rate : {-0.1, 1.5, std::numeric_limits<double>::quiet_NaN()}) {
    expect_error([&] { Context({.check_rate = rate}); }, code, "from 0 to 1");
  }
}

TEST(Api, BuffersOfTheWrongSizeOrPlaceAreRefused) {
  constexpr auto code = ErrorCode::invalid_argument;
  Context context({{"cpu"}});
  Bytes records = Sampler("e2-toy", 1).next(2);
  Bytes results(17);
  expect_error([&] { context.pair("e2-toy", "", Bytes(11)); }, code, "not a whole number");
  expect_error([&] { context.pair("e2-toy", "", records, results); }, code,
               "need 18 bytes, not 17");
  expect_error([&] { context.pair("e2-toy", "", records, std::span(records).last(18)); }, code,
               "overlap");
  EXPECT_EQ(context.pair("e2-toy", "", {}), Bytes());
}

TEST(Api, ThreadsAndBatchSizesChangeNoResult) {
  const Bytes records = Sampler("e2-toy", 2).next(5001);
  const Bytes expected = on_one_thread(records);
  for (const std::size_t threads : {1U, 2U, 7U}) {
    for (const std::size_t batch : {1U, 129U, 5000U, 5001U}) {
      Context context({.devices = {"cpu"}, .threads = threads, .batch = batch});
      EXPECT_EQ(context.pair("e2-toy", "", records), expected)
          << threads << " threads, batch " << batch;
      EXPECT_EQ(context.statistics().launches, (5001 + batch - 1) / batch);
      EXPECT_EQ(context.statistics().records, 5001U);
    }
  }
}

TEST(Api, SeveralDevicesShareABatchAndKeepItsOrder) {
  const Bytes records = Sampler("e2-toy", 3).next(20'000);
  Context context({.devices = {"cpu", "reference", "cpu"}, .batch = 16});
  EXPECT_EQ(context.prepare("e2-toy").size(), 2U);
  EXPECT_EQ(context.pair("e2-toy", "", records), on_one_thread(records));
}

TEST(Api, ThreadsMayShareAContext) {
  Context context({.devices = {"cpu"}, .threads = 3, .batch = 300});
  std::vector<std::future<bool>> callers;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    callers.push_back(std::async(std::launch::async, [&context, seed] {
      const Bytes records = Sampler("e2-toy", seed).next(2000);
      return context.pair("e2-toy", "", records) == on_one_thread(records);
    }));
  }
  for (std::future<bool>& caller : callers) EXPECT_TRUE(caller.get());
}

TEST(Api, TheCheckRecomputesItsShareAndAtLeastOne) {
  const Bytes records = Sampler("e2-toy", 4).next(4000);
  const auto checked = [&](double rate) {
    Context context({.devices = {"cpu"}, .check_rate = rate});
    context.pair("e2-toy", "", records);
    return context.statistics().checked;
  };
  EXPECT_EQ(checked(0), 0U);
  EXPECT_EQ(checked(1e-18), 1U);
  EXPECT_NEAR(static_cast<double>(checked(0.25)), 1000, 250);  // nine standard deviations
  EXPECT_EQ(checked(1), 4000U);
}

TEST(Sampler, ASeedGivesOneSequenceHoweverItIsSplit) {
  Sampler sampler("e2-239", 5);
  Bytes joined;
  for (const std::size_t count : {1U, 0U, 700U, 299U}) {
    const Bytes part = sampler.next(count);
    joined.insert(joined.end(), part.begin(), part.end());
  }
  EXPECT_EQ(joined, Sampler("e2-239", 5).next(1000));
  EXPECT_NE(joined, Sampler("e2-239", 6).next(1000));
}

TEST(Sampler, ReachesEveryAffinePointOfTheToyCurveAndNothingElse) {
  const Bytes records = Sampler("e2-toy", 7).next(100'000);
  std::set<Bytes> points;
  for (auto point = records.begin(); point != records.end(); point += 5)
    points.emplace(point, point + 5);
  EXPECT_EQ(points.size(), 8064U);
  const Bytes results = on_one_thread(records);
  for (std::size_t i = 0; i < results.size(); i += 9) ASSERT_EQ(results[i], 0) << i / 9;
}

// 200,000 uniform draws from 177,876 points give 120,092 different ones, give or take 140.
TEST(Sampler, TernaryPointsAreOnTheCurveAndEvenlySpread) {
  const Bytes records = Sampler("e3-toy", 7).next(100'000);
  std::set<Bytes> points;
  for (auto point = records.begin(); point != records.end(); point += 7)
    points.emplace(point, point + 7);
  EXPECT_NEAR(static_cast<double>(points.size()), 120'092, 600);
  for (const char* name : {"e3-toy", "e3-97", "e3-127", "e3-193", "e3-509"}) {
    const Bytes results = Context({.devices = {"cpu"}}).pair(name, "", Sampler(name, 1).next(200));
    for (std::size_t i = 0; i < results.size(); i += curve(name).result_bytes) {
      ASSERT_EQ(results[i], 0) << name;
    }
  }
}

}  // namespace
}  // namespace pairbatch::testing
