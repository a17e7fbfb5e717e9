// Work pauses for higher work, down to the middle of a kernel, and is never starved by it.

#include <latch>

#include <gtest/gtest.h>
#include <pairbatch/pairbatch.hpp>

#include "host/devices/cpu/thread_pool.hpp"

namespace pairbatch {
namespace {

using namespace std::chrono_literals;

TEST(Precedence, PausedWorkGoesOnForAQuarterAsLongEvenIfMoreHasCome) {
  const Precedence::Time start(1h);
  const Precedence::Time resumed = start + 1s + Precedence::handover;
  Precedence precedence;
  precedence.begin(Priority::ordinary);
  EXPECT_TRUE(precedence.pause_until(Priority::background, start));
  EXPECT_FALSE(precedence.pause_until(Priority::ordinary, start));

  precedence.begin(Priority::ordinary);
  precedence.end(Priority::ordinary, start, start + 1s);
  EXPECT_EQ(precedence.pause_until(Priority::background, start + 1s), resumed);
  EXPECT_FALSE(precedence.pause_until(Priority::background, resumed));
  EXPECT_FALSE(precedence.pause_until(Priority::background, resumed + 249ms));
  EXPECT_TRUE(precedence.pause_until(Priority::background, resumed + 250ms));
}

// Each urgent task waits for the other, so it takes the thread that the ordinary job had.
TEST(ThreadPool, LowerWorkPausesBetweenTasksAndItsThreadsHelp) {
  ThreadPool pool(2);
  std::latch both_began(2);
  std::latch may_go_on(1);
  std::atomic<std::size_t> ordinary_tasks = 0;
  ThreadPool::Job ordinary = {[&](std::size_t) {
                                if (++ordinary_tasks <= 2) both_began.count_down();
                                may_go_on.wait();
                              },
                              100};
  std::jthread owner([&] {
    pool.start(ordinary);
    pool.finish(ordinary);
  });
  both_began.wait();
  std::shared_ptr<void> right_of_way = pool.right_of_way(Priority::urgent);
  may_go_on.count_down();

  std::latch together(2);
  ThreadPool::Job urgent = {[&](std::size_t) { together.arrive_and_wait(); }, 2, Priority::urgent};
  pool.start(urgent);
  pool.finish(urgent);
  std::this_thread::sleep_for(20ms);
  EXPECT_EQ(ordinary_tasks, 2U);
  right_of_way.reset();
  owner.join();
  EXPECT_EQ(ordinary_tasks, 100U);
}

// The threads of the long job run the short ones from inside their own paused kernels.
TEST(Priorities, NoneChangesAnyVerdictOfAnother) {
  Context context({.devices = {"cpu"}, .threads = 3});
  Verifier verifier(context, {});
  std::vector<Claim> claims = ClaimSampler({}, 1).next(200);
  claims[7].signature = claims[8].signature;
  std::vector expected(claims.size(), Verdict::valid);
  expected[7] = Verdict::mismatch;

  const auto keep_verifying = [&](Priority priority, std::size_t count,
                                  const std::stop_token& stop) {
    do {
      EXPECT_EQ(
          verifier.verify(std::span(claims).first(count), priority),
          std::vector(expected.begin(), expected.begin() + static_cast<std::ptrdiff_t>(count)));
    } while (stop.stop_possible() && !stop.stop_requested());
  };
  const std::jthread urgent(
      [&](const std::stop_token& stop) { keep_verifying(Priority::urgent, 16, stop); });
  const std::jthread ordinary(
      [&](const std::stop_token& stop) { keep_verifying(Priority::ordinary, 64, stop); });
  keep_verifying(Priority::background, claims.size(), {});
}

}  // namespace
}  // namespace pairbatch
