// A million records from eight threads, on devices that stall, fail and lie at random.

#include <algorithm>
#include <atomic>
#include <numeric>

#include <gtest/gtest.h>

#include "host/scheduler/scheduler.hpp"
#include "tests/scheduler/fake_worker.hpp"

namespace pairbatch::scheduler {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t callers = 8;
constexpr std::size_t records_each = 125'000;
constexpr std::size_t total = callers * records_each;

enum class Vice { stalls, fails, lies };

// It behaves until all devices together have computed `honest_until` records, so that trouble is
// spread over the run. A liar then spoils a random half of each launch.
std::unique_ptr<Worker> unreliable(Vice vice, std::size_t honest_until,
                                   std::atomic<std::size_t>& progress) {
  const auto behaviour = [=, &progress](const Numbers& records, Numbers& results) {
    std::mt19937_64 random(records.front());
    if (random() % 200 == 0) std::this_thread::sleep_for(1us * (random() % 5000));
    progress += records.size();
    if (progress < honest_until) return;
    if (vice == Vice::fails && random() % 4 == 0) throw Error(ErrorCode::device_failed, "lost");
    if (vice != Vice::lies) return;
    for (std::uint64_t& result : results) result ^= random() % 2;
  };
  return std::make_unique<FakeWorker>(2, Capacity{8, 16, 128}, behaviour);
}

class ChaosTest : public ::testing::TestWithParam<double> {
 protected:
  Job job() {
    Job job = job_on_numbers();
    job.assignments.push_back({"survivor", unreliable(Vice::stalls, 0, progress)});
    for (std::size_t i = 0; i < 6; ++i) {
      job.assignments.push_back(
          {"device " + std::to_string(i),
           unreliable(i % 2 == 0 ? Vice::lies : Vice::fails, (i + 1) * total / 10, progress)});
    }
    for (Assignment& assignment : job.assignments) assignment.expect(1us);
    const auto note_checked = [this](const Numbers& records, Numbers&) {
      for (const std::uint64_t record : records) was_checked[record] = 1;
    };
    job.check = std::make_unique<SpotCheck>(
        std::make_unique<FakeWorker>(1, Capacity{1, 1, 128}, note_checked), GetParam());
    return job;
  }

  void receive(const Numbers& records, const Request& request) {
    const Numbers results = results_of(request);
    for (std::size_t i = 0; i < records.size(); ++i) {
      ++deliveries[records[i]];
      received[records[i]] = results[i];
    }
  }

  // Single records and batches; waiting, callbacks, urgency, a full queue and cancellation.
  void call(Scheduler& scheduler, std::size_t caller) {
    std::mt19937_64 random(caller);
    const std::size_t end = (caller + 1) * records_each;
    for (std::size_t next = caller * records_each; next < end;) {
      Numbers records(
          std::min<std::size_t>(end - next, random() % 2 == 0 ? 1 : 1 + random() % 300));
      std::iota(records.begin(), records.end(), next);
      const auto request = request_for(
          added, records, random() % 5 > 0 ? Priority::ordinary : highest_first.at(random() % 3),
          random() % 4);
      const std::uint64_t manner = random() % 10;
      if (manner < 7) {
        request->on_concluded = [this, records](const auto& done) { receive(records, *done); };
        while (!scheduler.try_submit(request)) std::this_thread::sleep_for(100us);
      } else {
        scheduler.submit(request);
        if (manner == 9 && scheduler.cancel(request)) {
          // The records go again, and what was checked this time says nothing of the next.
          EXPECT_THROW(static_cast<void>(request->results()), Error);
          for (const std::uint64_t record : records) was_checked[record] = 0;
          continue;
        }
        receive(records, *request);
      }
      next += records.size();
    }
  }

  std::shared_ptr<Job> added;
  std::atomic<std::size_t> progress = 0;
  std::vector<std::uint8_t> was_checked = std::vector<std::uint8_t>(total);
  std::vector<std::atomic<int>> deliveries = std::vector<std::atomic<int>>(total);
  Numbers received = Numbers(total);
};

TEST_P(ChaosTest, EachRecordGetsOneResultWhichIsRightWhereverItWasChecked) {
  std::atomic<std::size_t> notices = 0;
  Scheduler scheduler({200us, 2000, [&](std::string_view) { ++notices; }});
  added = scheduler.add_job(job());
  {
    std::vector<std::jthread> threads;
    for (std::size_t caller = 0; caller < callers; ++caller) {
      threads.emplace_back([&, caller] { call(scheduler, caller); });
    }
  }
  scheduler.stop();

  std::size_t checked = 0;
  for (std::size_t record = 0; record < total; ++record) {
    ASSERT_EQ(deliveries[record], 1) << record;
    // A lie changes only the lowest bit, so even an unchecked result must be this record's own.
    const std::uint64_t difference = received[record] ^ right_result(record);
    ASSERT_LE(difference, was_checked[record] == 1 ? 0U : 1U) << record;
    checked += was_checked[record];
  }
  const Statistics counted = scheduler.statistics();
  const auto retired = std::ranges::count_if(counted.devices, [](const DeviceStatistics& device) {
    return !device.retired_because.empty();
  });
  EXPECT_GE(static_cast<double>(checked), GetParam() == 1 ? total : 0.9 * GetParam() * total);
  EXPECT_EQ(counted.records, total);
  EXPECT_GT(retired, 0);
  EXPECT_EQ(notices, retired);
  EXPECT_GT(counted.redone, 0U);
  EXPECT_GT(counted.cancelled, 0U);
  EXPECT_GT(counted.riders, 0U);
}

INSTANTIATE_TEST_SUITE_P(CheckRate, ChaosTest, ::testing::Values(1.0, 0.01));

}  // namespace
}  // namespace pairbatch::scheduler
