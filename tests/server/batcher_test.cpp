#include "host/server/batcher.hpp"

#include <latch>
#include <semaphore>

#include <gmock/gmock.h>

namespace pairbatch::server {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

struct Task {
  int name;
  std::size_t cost = 1;
  Clock::time_point arrival = Clock::now();
};

using Names = std::vector<int>;

class BatcherTest : public ::testing::Test {
 protected:
  Batcher<Task> open(
      const BatchLimits& limits, const std::function<void()>& work = [] {}) {
    const auto note = [this](std::span<Task> batch) {
      const std::lock_guard lock(mutex_);
      batches.emplace_back();
      for (const Task& task : batch) batches.back().push_back(task.name);
      answered.release();
    };
    return {limits, [work](std::span<Task>) { work(); }, note};
  }

  std::vector<Names> batches;
  std::counting_semaphore<> answered{0};

 private:
  std::mutex mutex_;
};

TEST_F(BatcherTest, AFullBatchDoesNotWait) {
  auto batcher = open({.queue = 10, .batch = 4, .longest_wait = 24h});
  batcher.submit({1, 3});
  batcher.submit({2, 1});
  answered.acquire();
  EXPECT_THAT(batches, ElementsAre(Names{1, 2}));
}

TEST_F(BatcherTest, ALoneTaskLeavesWhenItIsDue) {
  auto batcher = open({.queue = 10, .batch = 4, .longest_wait = 1ms});
  batcher.submit({1});
  answered.acquire();
  EXPECT_THAT(batches, ElementsAre(Names{1}));
}

TEST_F(BatcherTest, TasksGatherWhileABatchRunsAndItCountsTowardTheBound) {
  std::counting_semaphore<> started(0);
  std::latch go_on(1);
  auto batcher = open({.queue = 4, .batch = 4, .longest_wait = 0ms}, [&] {
    started.release();
    go_on.wait();
  });
  const auto running = std::get<std::uint64_t>(batcher.submit({1, 2}));
  started.acquire();
  batcher.submit({2});
  batcher.submit({3});
  EXPECT_THAT(batcher.submit({4}), ::testing::VariantWith<Refusal>(Refusal::full));
  EXPECT_FALSE(batcher.cancel(running));
  go_on.count_down();
  answered.acquire();
  answered.acquire();
  EXPECT_THAT(batches, ElementsAre(Names{1}, Names{2, 3}));
}

TEST_F(BatcherTest, ClosingAnswersAllThatWasAcceptedAndNotCancelled) {
  auto batcher = open({.queue = 10, .batch = 10, .longest_wait = 24h});
  batcher.submit({1});
  EXPECT_TRUE(batcher.cancel(std::get<std::uint64_t>(batcher.submit({2, 5}))));
  batcher.submit({3});
  EXPECT_EQ(batcher.load(), 2U);
  batcher.close();
  EXPECT_THAT(batcher.submit({4}), ::testing::VariantWith<Refusal>(Refusal::closed));
  batcher.wait();
  EXPECT_THAT(batches, ElementsAre(Names{1, 3}));
}

TEST_F(BatcherTest, AmongManyThreadsEachTaskIsRefusedCancelledOrAnsweredOnce) {
  constexpr int each = 5000;
  std::vector<int> endings(4UL * each);
  {
    auto batcher = open({.queue = 64, .batch = 16, .longest_wait = 50us});
    std::vector<std::jthread> callers;
    for (int first = 0; first < 4 * each; first += each) {
      callers.emplace_back([&, first] {
        for (int name = first; name < first + each; ++name) {
          const auto outcome = batcher.submit({name});
          const auto* number = std::get_if<std::uint64_t>(&outcome);
          if (number == nullptr || (name % 3 == 0 && batcher.cancel(*number))) {
            ++endings[static_cast<std::size_t>(name)];
          }
        }
      });
    }
  }
  ASSERT_FALSE(batches.empty());
  for (const Names& batch : batches) {
    EXPECT_LE(batch.size(), 16U);
    for (const int name : batch) ++endings[static_cast<std::size_t>(name)];
  }
  EXPECT_THAT(endings, ::testing::Each(1));
}

}  // namespace
}  // namespace pairbatch::server
