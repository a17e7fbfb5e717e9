#include "host/scheduler/policy.hpp"

#include <random>

#include <gtest/gtest.h>

namespace pairbatch::scheduler {
namespace {

using namespace std::chrono_literals;
using pairing::Shape;
using Takes = std::vector<Take>;

// The clock is whatever a test says it is.
constexpr Time at(Duration since_start) { return Time(1h + since_start); }

constexpr QueueKey dd = {0, Shape::dd};
constexpr QueueKey dg = {0, Shape::dg};
constexpr QueueKey gd = {0, Shape::gd};
constexpr QueueKey gg = {0, Shape::gg};
constexpr QueueKey urgent_dd = {0, Shape::dd, Priority::urgent};

constexpr Pace cpu = {.batch = 1000, .wave = 10, .wave_time = 1ms};
constexpr Pace gpu = {.batch = 20'000, .wave = 10'000, .wave_time = 20ms};

class PolicyTest : public ::testing::Test {
 protected:
  void queue(QueueKey key, std::size_t records, Duration arrival = 0ms) {
    queues.push_back({key, records, at(arrival), paces});
  }

  Decision ask(Duration now, std::size_t device = 0) {
    devices.resize(paces.size());
    return decide(queues, devices, device, at(now), 5ms);
  }

  std::vector<std::optional<Pace>> paces = {cpu};
  std::vector<QueueState> queues;
  std::vector<DeviceState> devices;
};

TEST_F(PolicyTest, WithNothingQueuedThereIsNothingToWakeFor) {
  EXPECT_EQ(ask(0ms).takes, Takes());
  EXPECT_EQ(ask(0ms).ask_again, std::nullopt);
}

TEST_F(PolicyTest, APartLaunchWaitsUntilItsOldestRecordIsDue) {
  queue(dd, 999, 2ms);
  EXPECT_EQ(ask(7ms - 1ns).takes, Takes());
  EXPECT_EQ(ask(3ms).ask_again, at(7ms));
  EXPECT_EQ(ask(7ms).takes, (Takes{{dd, 999}}));
}

TEST_F(PolicyTest, ALongQueueTakesTurnsWithAYoungerOne) {
  constexpr QueueKey other = {1, Shape::dd};
  queue(dd, 5000);
  queue(other, 1, 10ms);
  EXPECT_EQ(ask(20ms).takes, (Takes{{dd, 1000}}));
  queues.front().last_launch = at(20ms);
  EXPECT_EQ(ask(120ms).takes, (Takes{{other, 1}}));
}

TEST_F(PolicyTest, AFullLaunchGoesAtOnceAndLeavesTheRest) {
  queue(dd, 1001);
  EXPECT_EQ(ask(0ms).takes, (Takes{{dd, 1000}}));
}

TEST_F(PolicyTest, ABusyDeviceTakesOnlyFullOrUrgentLaunches) {
  devices = {{{0}, at(1s)}};
  queue(dd, 999);
  EXPECT_EQ(ask(500ms).takes, Takes());
  queue(gg, 1000, 1ms);
  EXPECT_EQ(ask(500ms).takes, (Takes{{gg, 1000}}));
  queue(urgent_dd, 1, 500ms);
  EXPECT_EQ(ask(500ms).takes, (Takes{{urgent_dd, 1}}));
}

TEST_F(PolicyTest, OneJobsLaunchesDoNotHoldBackAnothersThatIsDue) {
  devices = {{{1}, at(1s)}};
  queue(dd, 3);
  EXPECT_EQ(ask(5ms).takes, (Takes{{dd, 3}}));
}

TEST_F(PolicyTest, TheOldestDueQueueGoesFirst) {
  queue(gg, 10, 2ms);
  queue({1, Shape::dd}, 10, 1ms);
  EXPECT_EQ(ask(9ms).takes, (Takes{{{1, Shape::dd}, 10}}));
}

TEST_F(PolicyTest, CheaperShapesRideWhereThatSavesTheirLaunch) {
  queue(dd, 2);
  queue(dg, 5);
  queue(gd, 4);
  queue(gg, 13, 1ms);
  queue({1, Shape::dd}, 1, 1ms);
  EXPECT_EQ(ask(6ms).takes, (Takes{{gg, 13}, {gd, 4}, {dd, 2}}));  // 7 spare lanes; dg needs 5 more
}

TEST_F(PolicyTest, NothingRidesInAProgramThatCannotTakeIt) {
  queue(dg, 1);
  queue(gd, 1, 1ms);
  queue(gg, 1, 4ms);
  EXPECT_EQ(ask(6ms).takes, (Takes{{dg, 1}}));
}

TEST_F(PolicyTest, AnUrgentRecordDoesNotWaitForALongLaunchToCarryIt) {
  queue(gg, 995);
  queue(urgent_dd, 1, 9ms);
  EXPECT_EQ(ask(9ms).takes, (Takes{{urgent_dd, 1}}));
}

TEST_F(PolicyTest, ASmallUrgentBatchGoesWhereItFinishesFirst) {
  paces = {cpu, gpu};
  queue(urgent_dd, 30);
  EXPECT_EQ(ask(0ms, 0).takes, (Takes{{urgent_dd, 30}}));
  EXPECT_EQ(ask(0ms, 1).takes, Takes());
  devices[0] = {{0}, at(10ms)};  // still sooner than the GPU's 20 ms
  EXPECT_EQ(ask(0ms, 1).takes, Takes());
  devices[0] = {{0}, at(100ms)};
  EXPECT_EQ(ask(0ms, 1).takes, (Takes{{urgent_dd, 30}}));
}

TEST_F(PolicyTest, AStalledDeviceLosesItsClaim) {
  paces = {cpu, gpu};
  devices = {{{0}, at(1ms)}, {}};
  queue(urgent_dd, 30);
  EXPECT_EQ(ask(2ms, 1).takes, Takes());
  EXPECT_EQ(ask(2ms, 1).ask_again, at(22ms));
  EXPECT_EQ(ask(22ms, 1).takes, (Takes{{urgent_dd, 30}}));
}

TEST_F(PolicyTest, DevicesSplitAQueueByTheirRates) {
  paces = {cpu, Pace{1000, 10, 3ms}};
  queue(dd, 799);
  EXPECT_EQ(ask(5ms, 0).takes, (Takes{{dd, 600}}));
  EXPECT_EQ(ask(5ms, 1).takes, (Takes{{dd, 200}}));
}

TEST_F(PolicyTest, ACardWithALongLatencyGetsOnlyWhatTheCpuCouldNotDoMeanwhile) {
  paces = {cpu, Pace{.batch = 20'000, .wave = 100, .wave_time = 1ms, .overhead = 9ms}};
  queue(dd, 90);
  EXPECT_EQ(ask(5ms, 0).takes, (Takes{{dd, 90}}));
  EXPECT_EQ(ask(5ms, 1).takes, Takes());
  queues.back().records = 1300;
  EXPECT_EQ(ask(5ms, 0).takes, (Takes{{dd, 200}}));
  EXPECT_EQ(ask(5ms, 1).takes, (Takes{{dd, 1100}}));
}

TEST_F(PolicyTest, ADeviceWithNoPartInAJobNeitherTakesNorClaimsIt) {
  paces = {std::nullopt, gpu};
  queue(urgent_dd, 1);
  EXPECT_EQ(ask(0ms, 0).takes, Takes());
  EXPECT_EQ(ask(0ms, 1).takes, (Takes{{urgent_dd, 1}}));
}

TEST_F(PolicyTest, SomeIdleDeviceAlwaysTakesDueWorkAndNeverTooMuch) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 20'000; ++round) {
    paces.resize(1 + random() % 4);
    for (auto& pace : paces)
      pace = {1 + random() % 300, 1 + random() % 100, 1us * (1 + random() % 999)};
    queues.clear();
    for (const QueueKey key : {dd, dg, gd, gg, urgent_dd}) {
      if (queues.empty() || random() % 2 == 0) queue(key, 1 + random() % (1 << random() % 10));
    }
    std::size_t takers = 0;
    for (std::size_t device = 0; device < paces.size(); ++device) {
      std::size_t records = 0;
      for (const Take& take : ask(5ms, device).takes) records += take.records;
      ASSERT_LE(records, paces[device]->batch) << "round " << round;
      takers += records > 0 ? 1 : 0;
    }
    ASSERT_GT(takers, 0U) << "round " << round;
  }
}

}  // namespace
}  // namespace pairbatch::scheduler
