#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pairbatch {

// Runs the numbered tasks of jobs, oldest job first. A thread that waits for a job works too and
// counts as one of the pool's, so a pool of one starts no thread. However many
// wait, no more than `threads` tasks run at once.
class ThreadPool {
 public:
  struct Job {
    std::function<void(std::size_t)> task;  // must not throw
    std::size_t count = 0;
    std::size_t started = 0;
    std::size_t finished = 0;
  };

  explicit ThreadPool(std::size_t threads);

  // The job must stay in place until finish() returns.
  void start(Job& job);
  void finish(Job& job);

 private:
  [[nodiscard]] bool has_task() const { return !waiting_.empty() && idle_ > 0; }
  void announce();
  bool wait(std::unique_lock<std::mutex>& lock, const std::stop_token& stop,
            const std::function<bool()>& is_over);
  void run_some_tasks(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::atomic<std::uint64_t> changes_ = 0;
  std::size_t size_;
  std::size_t idle_;
  std::deque<Job*> waiting_;
  std::vector<std::jthread> threads_;  // last, so that they stop before the rest goes
};

// The cores that this process may use.
std::size_t available_cores();

}  // namespace pairbatch
