#include <latch>

#include <gtest/gtest.h>

#include "host/scheduler/scheduler.hpp"
#include "tests/scheduler/fake_worker.hpp"

namespace pairbatch::scheduler {
namespace {

using namespace std::chrono_literals;

// The device has one slot. The first ordinary launch is held in its first step, and an urgent one
// in its only step, until the test lets them go.
class PreemptionTest : public ::testing::Test {
 protected:
  static constexpr std::uint64_t ordinary_record = 0;
  static constexpr std::uint64_t urgent_record = 4;

  struct Gate {
    std::latch reached{1};
    std::latch open{1};
  };

  PreemptionTest() {
    Job made = job_on_numbers();
    made.assignments.push_back(
        {"device",
         std::make_unique<FakeWorker>(1, Capacity{}, [this](const Numbers& records, Numbers&) {
           Gate& gate = records.front() == urgent_record ? urgent_gate : ordinary_gate;
           gate.reached.count_down();
           gate.open.wait();
         })});
    job = scheduler.add_job(std::move(made));
    ordinary = request_for(job, {ordinary_record});
    scheduler.submit(ordinary);
    ordinary_gate.reached.wait();
  }

  Gate ordinary_gate;
  Gate urgent_gate;
  Scheduler scheduler{{.most_queued = 10}};
  std::shared_ptr<Job> job;
  std::shared_ptr<Request> ordinary;
};

TEST_F(PreemptionTest, UrgentWorkStartsOnABusyDeviceWhoseLaunchPausesAtItsNextStep) {
  const auto urgent = request_for(job, {urgent_record}, Priority::urgent);
  scheduler.submit(urgent);
  urgent_gate.reached.wait();
  ordinary_gate.open.count_down();
  std::this_thread::sleep_for(50ms);
  EXPECT_FALSE(ordinary->is_concluded());
  urgent_gate.open.count_down();
  EXPECT_EQ(results_of(*urgent), right_results({urgent_record}));
  EXPECT_EQ(results_of(*ordinary), right_results({ordinary_record}));
}

TEST_F(PreemptionTest, ACancelledLaunchStopsAtItsNextStep) {
  EXPECT_TRUE(scheduler.cancel(ordinary));
  ordinary_gate.open.count_down();
  EXPECT_THROW(results_of(*ordinary), Error);
  EXPECT_EQ(scheduler.statistics().devices.front().records, 0U);
  EXPECT_EQ(scheduler.statistics().devices.front().retired_because, "");
}

}  // namespace
}  // namespace pairbatch::scheduler
