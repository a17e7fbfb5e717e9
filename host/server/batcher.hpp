// Gathers the requests of all callers into batches, behind a bounded queue.
//
// The scheduler cannot do this for verification: a batch shares weights, hashes and one final
// power, so it must be fixed before its first stage is submitted.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <variant>
#include <vector>

namespace pairbatch::server {

using Clock = std::chrono::steady_clock;

struct BatchLimits {
  std::size_t queue;  // the cost that may be accepted and not done
  std::size_t batch;  // the cost at which a batch is full
  std::chrono::nanoseconds longest_wait;
};

enum class Refusal { full, closed };

// A Task has a `cost` and an `arrival`.
template <class Task>
class Batcher {
 public:
  using Number = std::uint64_t;

  // Neither may throw. Room is made between the two, so a caller who is answered can ask again.
  using Step = std::function<void(std::span<Task>)>;
  Batcher(const BatchLimits& limits, Step compute, Step answer)
      : limits_(limits), compute_(std::move(compute)), answer_(std::move(answer)) {
    // Under load, the host's part of one batch overlaps the devices' part of the other.
    for (int i = 0; i < 2; ++i) threads_.emplace_back(&Batcher::serve, this);
  }
  Batcher(const Batcher&) = delete;
  Batcher& operator=(const Batcher&) = delete;
  ~Batcher() {
    close();
    wait();
  }

  std::variant<Number, Refusal> submit(Task task) {
    const std::lock_guard lock(mutex_);
    if (is_closed_) return Refusal::closed;
    if (queued_ + running_ + task.cost > limits_.queue) return Refusal::full;
    queued_ += task.cost;
    queue_.emplace_hint(queue_.end(), ++last_number_, std::move(task));
    if ((queue_.size() == 1 && running_ == 0) || queued_ >= limits_.batch) changed_.notify_one();
    return last_number_;
  }

  // False if it is too late, and the task will be answered.
  bool cancel(Number number) {
    const std::lock_guard lock(mutex_);
    const auto found = queue_.find(number);
    if (found == queue_.end()) return false;
    queued_ -= found->second.cost;
    queue_.erase(found);
    return true;
  }

  [[nodiscard]] std::size_t load() const {
    const std::lock_guard lock(mutex_);
    return queued_ + running_;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
    changed_.notify_all();
  }

  // After close(), until all that was accepted is answered.
  void wait() { threads_.clear(); }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void serve() {
    Lock lock(mutex_);
    while (await_batch(lock)) {
      std::vector<Task> batch;
      std::size_t cost = 0;
      while (!queue_.empty() && cost < limits_.batch) {
        cost += batch.emplace_back(std::move(queue_.extract(queue_.begin()).mapped())).cost;
      }
      queued_ -= cost;
      running_ += cost;
      changed_.notify_one();  // another full batch may be waiting

      lock.unlock();
      compute_(batch);
      lock.lock();
      running_ -= cost;
      lock.unlock();
      answer_(batch);
      batch.clear();
      lock.lock();
    }
  }

  // A batch that is not full waits for the one before it, as it costs less for each that joins.
  bool await_batch(Lock& lock) {
    while (!is_closed_ && queued_ < limits_.batch) {
      if (queue_.empty() || running_ > 0) {
        changed_.wait(lock);
        continue;
      }
      const Clock::time_point due = queue_.begin()->second.arrival + limits_.longest_wait;
      if (Clock::now() >= due) break;
      changed_.wait_until(lock, due);
    }
    return !queue_.empty();
  }

  BatchLimits limits_;
  Step compute_;
  Step answer_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Number, Task> queue_;
  Number last_number_ = 0;
  std::size_t queued_ = 0;
  std::size_t running_ = 0;
  bool is_closed_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace pairbatch::server
