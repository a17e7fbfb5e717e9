#include "host/support/work_thread.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

#include "host/support/home_process.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch {
namespace {

// An exit destroys the driver's globals, which would crash a compilation that Ctrl-C left running.
// The thread's own objects go before any global, even one that the compiler has yet to make.
void finish_before_exit(std::future<void> outcome) {
  struct Unfinished {
    std::vector<std::future<void>> outcomes;
    HomeProcess home;
    ~Unfinished() {
      if (!home.is_this_one()) return;
      for (const auto& each : outcomes) each.wait_for(std::chrono::minutes(1));
    }
  };
  thread_local Unfinished unfinished;
  unfinished.outcomes.push_back(std::move(outcome));
}

}  // namespace

class WorkThread::Inbox {
 public:
  // Empty work ends the thread.
  void add(Work work) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(work));
    changed_.notify_one();
  }

  void serve() {
    while (const Work work = next()) work();
  }

 private:
  Work next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !waiting_.empty(); });
    Work work = std::move(waiting_.front());
    waiting_.pop_front();
    return work;
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Work> waiting_;
};

WorkThread::WorkThread() : inbox_(std::make_shared<Inbox>()), thread_(&Inbox::serve, inbox_) {}

WorkThread::~WorkThread() {
  inbox_->add({});
  if (is_abandoned_) {
    thread_.detach();
  } else {
    thread_.join();
  }
}

void WorkThread::post(Work work) { inbox_->add(std::move(work)); }

// The work lets go of what it owns before the caller wakes, so that nothing is freed late.
void WorkThread::run(Work work, const std::function<void()>& on_tick) {
  const auto task = std::make_shared<std::packaged_task<void()>>(
      [work = std::move(work)]() mutable { std::exchange(work, {})(); });
  std::future<void> outcome = task->get_future();
  post([task] { (*task)(); });
  try {
    while (outcome.wait_for(wait_tick) == std::future_status::timeout) on_tick();
  } catch (const Error&) {  // a stall, which no wait would end
    abandon();
    throw;
  } catch (...) {
    abandon();
    finish_before_exit(std::move(outcome));
    throw;
  }
  outcome.get();
}

}  // namespace pairbatch
