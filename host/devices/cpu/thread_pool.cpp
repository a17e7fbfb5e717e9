#include "host/devices/cpu/thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>

namespace pairbatch {

ThreadPool::ThreadPool(std::size_t threads) : size_(threads) {
  while (threads_.size() + 1 < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      const auto never = [] { return false; };
      Lock lock(mutex_);
      work_until(lock, Priority::background, never, stop);
    });
  }
}

void ThreadPool::start(Job& job) {
  const Lock lock(mutex_);
  waiting_[job.priority].push_back(&job);
  if (job.count > 1) announce();  // one task is done sooner by the thread that waits
}

void ThreadPool::finish(Job& job) {
  Lock lock(mutex_);
  job.waiter = std::this_thread::get_id();
  work_until(lock, job.priority, [&] { return job.finished == job.count; });
}

std::shared_ptr<void> ThreadPool::right_of_way(Priority priority) {
  precedence_.begin(priority);
  return {this, [this, priority, begun = Clock::now()](void*) {
            const Lock lock(mutex_);
            precedence_.end(priority, begun, Clock::now());
          }};
}

std::optional<Priority> ThreadPool::next_from(Priority lowest) const {
  for (const Priority each : highest_first) {
    if (each >= lowest && !waiting_[each].empty() && working_[each] < size_) return each;
  }
  return std::nullopt;
}

void ThreadPool::announce() {
  ++changes_;
  changed_.notify_all();
}

// A plan's launches follow each other sooner than a sleeping thread wakes, so it first looks on.
void ThreadPool::look_on(Lock& lock, const std::function<bool()>& is_over) {
  const Clock::time_point bedtime = Clock::now() + std::chrono::microseconds(200);
  while (!is_over() && Clock::now() < bedtime) {
    const std::uint64_t seen = changes_;
    lock.unlock();
    while (changes_ == seen && Clock::now() < bedtime) std::this_thread::yield();
    while (!lock.try_lock()) std::this_thread::yield();
  }
}

void ThreadPool::work_until(Lock& lock, Priority lowest, const std::function<bool()>& is_over,
                            const std::stop_token& stop) {
  const auto is_called = [&] { return is_over() || next_from(lowest); };
  for (;;) {
    look_on(lock, is_called);
    if (!changed_.wait(lock, stop, is_called) || is_over()) break;
    run_some_tasks(lock, next_from(lowest).value());
  }
  if (next_from(lowest)) announce();  // this thread's place is free
}

// Each turn takes a share of what is left, so that turns are few and the threads end together.
void ThreadPool::run_some_tasks(Lock& lock, Priority priority) {
  Job& job = *waiting_[priority].front();
  const std::size_t first = job.started;
  const std::size_t count = std::max<std::size_t>((job.count - first) / (4 * size_), 1);
  job.started += count;
  if (job.started == job.count) waiting_[priority].pop_front();
  ++working_[priority];
  lock.unlock();
  for (std::size_t number = first; number < first + count; ++number) {
    if (precedence_.is_outranked(priority)) give_way(priority);
    job.task(number);
  }
  while (!lock.try_lock()) std::this_thread::yield();
  --working_[priority];
  job.finished += count;
  if (job.finished == job.count && job.waiter != std::this_thread::get_id()) announce();
}

void ThreadPool::give_way(Priority priority) {
  const auto higher = static_cast<Priority>(static_cast<int>(priority) + 1);
  const auto can_help = [&] { return next_from(higher).has_value(); };
  while (const auto until = precedence_.pause_until(priority, Clock::now())) {
    Lock lock(mutex_);
    if (!changed_.wait_until(lock, *until, can_help)) continue;
    run_some_tasks(lock, next_from(higher).value());
    look_on(lock, can_help);
  }
}

std::size_t available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pairbatch
