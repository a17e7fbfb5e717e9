#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "host/support/precedence.hpp"

namespace pairbatch {

// Runs the numbered tasks of jobs, by priority and then oldest first. A thread that waits for a job
// works too and counts as one of the pool's, so a pool of one starts no thread. However many wait,
// no more than `threads` tasks of one priority run at once.
class ThreadPool {
 public:
  using Clock = std::chrono::steady_clock;

  struct Job {
    std::function<void(std::size_t)> task;  // must not throw
    std::size_t count = 0;
    Priority priority = Priority::ordinary;
    std::size_t started = 0;
    std::size_t finished = 0;
    std::thread::id waiter = {};  // which need wake nobody if it runs the last task itself
  };

  explicit ThreadPool(std::size_t threads);

  // The job must stay in place until finish() returns.
  void start(Job& job);
  void finish(Job& job);

  // While this is held, lower work pauses, and its threads help with jobs of this priority.
  std::shared_ptr<void> right_of_way(Priority priority);

  // Where it pauses: the pool does this between tasks, and a long task does too.
  [[nodiscard]] const int* outranking(Priority priority) const {
    return precedence_.outranking(priority);
  }
  void give_way(Priority priority);

 private:
  using Lock = std::unique_lock<std::mutex>;

  // Of a task that could start now: the highest, and no lower than this.
  [[nodiscard]] std::optional<Priority> next_from(Priority lowest) const;
  void announce();
  void look_on(Lock& lock, const std::function<bool()>& is_over);
  void work_until(Lock& lock, Priority lowest, const std::function<bool()>& is_over,
                  const std::stop_token& stop = {});
  void run_some_tasks(Lock& lock, Priority priority);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::atomic<std::uint64_t> changes_ = 0;
  std::size_t size_;
  Precedence precedence_;
  ByPriority<std::size_t> working_ = {};
  ByPriority<std::deque<Job*>> waiting_;
  std::vector<std::jthread> threads_;  // last, so that they stop before the rest goes
};

// The cores that this process may use.
std::size_t available_cores();

}  // namespace pairbatch
