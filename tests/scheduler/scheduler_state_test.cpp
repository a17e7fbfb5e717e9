// The scheduler's bookkeeping, one step at a time, with no threads and a fake clock.

#include "host/scheduler/scheduler_state.hpp"

#include <gmock/gmock.h>

#include "tests/scheduler/fake_worker.hpp"
#include "tests/support/errors.hpp"

namespace pairbatch::scheduler {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class SchedulerStateTest : public ::testing::Test {
 protected:
  // The first device does as `misbehave` says. The second is far slower, so that tests decide
  // which one runs.
  void start(std::size_t devices, double check_rate = 0) {
    Job job = job_on_numbers();
    for (std::size_t i = 0; i < devices; ++i) {
      const auto behaviour = [this, i](const Numbers&, Numbers& results) {
        if (i == 0 && misbehave) misbehave(results);
      };
      job.assignments.push_back({i == 0 ? "first" : "second",
                                 std::make_unique<FakeWorker>(2, Capacity{4, 4, 4}, behaviour)});
      job.assignments.back().expect(i == 0 ? 1ms : 1h);
    }
    const auto reference = [this](const Numbers&, Numbers&) {
      if (reference_is_dead) throw Error(ErrorCode::device_failed, "the reference died");
    };
    if (check_rate > 0) {
      job.check = std::make_unique<SpotCheck>(
          std::make_unique<FakeWorker>(1, Capacity{}, reference), check_rate);
    }
    added = state.add_job(std::move(job));
  }

  std::shared_ptr<Request> submit(const Numbers& records) {
    auto request = request_for(added, records);
    state.accept(request, now, news);
    return request;
  }

  Launch begin(std::size_t device) {
    const Decision decision = state.decide(device, now, 0ms);
    if (decision.takes.empty()) throw std::logic_error("the device has nothing to do");
    return state.begin(device, decision.takes, now);
  }

  void end(Launch launch, Duration took = 1ms) {
    launch.run([] {});
    launch.computed = now += took;
    state.end(launch, news);
  }

  void drain(std::size_t device) {
    while (!state.decide(device, now, 0ms).takes.empty()) end(begin(device));
  }

  [[nodiscard]] Numbers outcome(const std::shared_ptr<Request>& request) const {
    if (std::ranges::count(news.concluded, request) != 1)
      throw std::logic_error("not concluded once");
    request->conclude();
    return results_of(*request);
  }

  const Numbers twelve = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44};
  SchedulerState state;
  std::shared_ptr<Job> added;
  Announcements news;
  Time now = Time(1h);
  std::function<void(Numbers&)> misbehave;
  bool reference_is_dead = false;
};

TEST_F(SchedulerStateTest, EachLaunchTakesEqualSharesFromTheClientsThatWait) {
  start(1);
  const auto from = [&](std::uint64_t client, const Numbers& records) {
    auto request = request_for(added, records, Priority::ordinary, client);
    state.accept(request, now, news);
    return request;
  };
  const auto flood = from(1, twelve);
  const auto three = from(2, {4, 8, 12});
  const auto one = from(3, {16});
  end(begin(0));
  EXPECT_THAT(news.concluded, ElementsAre(one));
  end(begin(0));
  EXPECT_THAT(news.concluded, ElementsAre(one, three));
  drain(0);
  EXPECT_EQ(outcome(flood), right_results(twelve));
  EXPECT_EQ(outcome(three), right_results({4, 8, 12}));
}

TEST_F(SchedulerStateTest, BackgroundWorkTakesNoSlotOfOrdinaryWork) {
  start(1);
  state.accept(request_for(added, twelve, Priority::background), now, news);
  EXPECT_TRUE(state.decide(0, now, 0ms).takes.empty());
  submit({4});
  EXPECT_EQ(state.decide(0, now, 0ms).takes.at(0).records, 1U);
  EXPECT_EQ(state.decide(0, now, 1h, Priority::background).takes.at(0).records, 4U);
}

TEST_F(SchedulerStateTest, CallersShareLaunchesAndGetTheirOwnOrderBack) {
  start(1);
  const Numbers first = {3, 0, 1, 7, 2, 4};
  const Numbers second = {11, 5};
  const auto one = submit(first);
  const auto other = submit(second);
  drain(0);
  EXPECT_EQ(outcome(one), right_results(first));
  EXPECT_EQ(outcome(other), right_results(second));
  EXPECT_EQ(state.statistics().launches, 2U);  // three gg and a gd; two dg and two dd
  EXPECT_EQ(state.statistics().riders, 3U);
  EXPECT_EQ(state.total_load(), 0U);
}

TEST_F(SchedulerStateTest, CountsWaitingFillAndRate) {
  start(1);
  submit({0, 4, 8, 12, 16});
  now += 2ms;
  end(begin(0), 10ms);
  end(begin(0), 10ms);
  const Statistics& counted = state.statistics();
  EXPECT_DOUBLE_EQ(counted.mean_wait_seconds(), (4 * 0.002 + 0.012) / 5);
  EXPECT_DOUBLE_EQ(counted.longest_wait_seconds, 0.012);
  EXPECT_DOUBLE_EQ(counted.mean_fill(), 5.0 / 8);
  EXPECT_DOUBLE_EQ(counted.devices[0].records_per_second(), 250);
}

TEST_F(SchedulerStateTest, DevicesAreFedByTheRatesThatTheyShow) {
  Job job = job_on_numbers();
  for (const char* name : {"fast", "slow"}) {
    job.assignments.push_back({name, std::make_unique<FakeWorker>(1, Capacity{1, 1, 1000})});
    job.assignments.back().expect(1ms);
  }
  added = state.add_job(std::move(job));
  std::array<std::size_t, 2> shares{};
  for (int round = 0; round < 30; ++round) {
    submit(Numbers(400));
    for (const std::size_t device : {0U, 1U})
      shares.at(device) = state.decide(device, now, 0ms).takes.at(0).records;
    end(begin(1), 3ms * shares[1]);
    while (state.total_load() > 0) {
      const Launch launch = begin(0);
      end(launch, 1ms * launch.count);
    }
  }
  EXPECT_NEAR(static_cast<double>(shares[0]), 300, 1);
  EXPECT_NEAR(static_cast<double>(shares[1]), 100, 1);
}

TEST_F(SchedulerStateTest, OneStallBarelyChangesADevicesRate) {
  Assignment device{"device", std::make_unique<FakeWorker>(1, Capacity{4, 4, 100})};
  device.learn(pairing::Shape::dd, 40, 20ms);
  device.learn(pairing::Shape::dd, 40, 1h);
  EXPECT_EQ(device.pace(pairing::Shape::dd).wave_time, 3ms);
}

TEST_F(SchedulerStateTest, ADevicesLatencyIsLearnedApartFromItsRate) {
  Assignment card{"card", std::make_unique<FakeWorker>(1, Capacity{1, 100, 100'000})};
  for (int round = 0; round < 50; ++round) {
    card.learn(pairing::Shape::dd, 1, 5ms);
    card.learn(pairing::Shape::dd, 10'100, 105ms);
  }
  const std::chrono::duration<double> expected = card.pace(pairing::Shape::dd).time_for(1100);
  EXPECT_NEAR(expected.count(), 0.015, 1e-4);
}

TEST_F(SchedulerStateTest, CancellingDropsWhatIsQueuedAndWaitsForWhatIsRunning) {
  start(1);
  const auto cancelled = submit(twelve);
  const auto kept = submit({48});
  const Launch running = begin(0);
  EXPECT_TRUE(state.cancel(cancelled, news));
  EXPECT_FALSE(state.cancel(cancelled, news));
  EXPECT_THAT(news.concluded, ElementsAre());
  end(running);
  drain(0);
  testing::expect_error([&] { static_cast<void>(outcome(cancelled)); }, ErrorCode::cancelled,
                        "cancelled");
  EXPECT_FALSE(state.cancel(kept, news));
  EXPECT_EQ(outcome(kept), right_results({48}));
  EXPECT_EQ(state.statistics().launched_records, 5U);
}

TEST_F(SchedulerStateTest, AFailedDevicesLaunchesAreRedoneElsewhere) {
  start(2);
  const auto request = submit(twelve);
  EXPECT_THROW(begin(1), std::logic_error);
  end(begin(0));
  const Launch failing = begin(0);
  const Launch overlapping = begin(0);
  misbehave = [](Numbers&) { throw Error(ErrorCode::device_failed, "it fell off the bus"); };
  end(failing);
  misbehave = [](Numbers& results) { results[0] = 0; };
  end(overlapping);
  drain(1);
  EXPECT_EQ(outcome(request), right_results(twelve));
  EXPECT_EQ(state.statistics().redone, 8U);
  EXPECT_THAT(news.notices,
              ElementsAre("first is retired: it fell off the bus; its work is redone on second"));
}

TEST_F(SchedulerStateTest, OneWrongValueRecallsAllThatHasNotBeenDelivered) {
  start(2, 1);
  const auto request = submit(twelve);
  end(begin(0));
  misbehave = [](Numbers& results) { results[2] ^= 1; };
  end(begin(0));
  drain(1);
  EXPECT_EQ(outcome(request), right_results(twelve));
  EXPECT_EQ(state.statistics().devices[1].records, 12U);
  EXPECT_THAT(news.notices, ElementsAre(HasSubstr("already delivered may be wrong")));
}

TEST_F(SchedulerStateTest, WithNoDeviceLeftEveryRequestFailsWithTheCause) {
  start(1);
  const auto running = submit({0, 4, 8, 12});
  const auto queued = submit({16});
  misbehave = [](Numbers&) { throw std::runtime_error("it fell off the bus"); };
  end(begin(0));
  for (const auto& request : {running, queued, submit({20})}) {
    testing::expect_error([&] { static_cast<void>(outcome(request)); }, ErrorCode::device_failed,
                          "no device is left; first is retired: it fell off the bus");
  }
  EXPECT_EQ(state.total_load(), 0U);
}

TEST_F(SchedulerStateTest, AHostThatIsOutOfMemoryFailsTheRequestAndNotTheDevice) {
  start(1);
  const auto starved = submit({0});
  misbehave = [](Numbers&) { throw std::bad_alloc(); };
  drain(0);
  EXPECT_THROW(static_cast<void>(outcome(starved)), std::bad_alloc);
  EXPECT_FALSE(state.is_retired(0));
}

TEST_F(SchedulerStateTest, AFailedReferenceFailsTheRequestAndNotTheDevice) {
  start(1, 1);
  const auto unchecked = submit(twelve);
  reference_is_dead = true;
  drain(0);
  testing::expect_error([&] { static_cast<void>(outcome(unchecked)); }, ErrorCode::device_failed,
                        "reference died");
  reference_is_dead = false;
  const auto next = submit({1});
  drain(0);
  EXPECT_EQ(outcome(next), right_results({1}));
}

}  // namespace
}  // namespace pairbatch::scheduler
