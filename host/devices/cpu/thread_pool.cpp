#include "host/devices/cpu/thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>

namespace pairbatch {

ThreadPool::ThreadPool(std::size_t threads) : size_(threads), idle_(threads) {
  while (threads_.size() + 1 < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      std::unique_lock lock(mutex_);
      while (wait(lock, stop, [this] { return has_task(); })) run_some_tasks(lock);
    });
  }
}

void ThreadPool::start(Job& job) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(&job);
  if (job.count > 1) announce();  // one task is done sooner by the thread that waits
}

void ThreadPool::finish(Job& job) {
  std::unique_lock lock(mutex_);
  const auto is_done = [&] { return job.finished == job.count; };
  while (wait(lock, {}, [&] { return is_done() || has_task(); }) && !is_done())
    run_some_tasks(lock);
  if (has_task()) announce();  // this thread's place is free
}

void ThreadPool::announce() {
  ++changes_;
  changed_.notify_all();
}

// A plan's launches follow each other sooner than a sleeping thread wakes, so it first looks on.
bool ThreadPool::wait(std::unique_lock<std::mutex>& lock, const std::stop_token& stop,
                      const std::function<bool()>& is_over) {
  using Clock = std::chrono::steady_clock;
  if (is_over()) return true;
  const Clock::time_point bedtime = Clock::now() + std::chrono::microseconds(200);
  do {
    const std::uint64_t seen = changes_;
    lock.unlock();
    while (changes_ == seen && Clock::now() < bedtime) std::this_thread::yield();
    while (!lock.try_lock()) std::this_thread::yield();
  } while (!is_over() && Clock::now() < bedtime);
  return changed_.wait(lock, stop, is_over);
}

// Each turn takes a share of what is left, so that turns are few and the threads end together.
void ThreadPool::run_some_tasks(std::unique_lock<std::mutex>& lock) {
  Job& job = *waiting_.front();
  const std::size_t first = job.started;
  const std::size_t count = std::max<std::size_t>((job.count - first) / (4 * size_), 1);
  job.started += count;
  if (job.started == job.count) waiting_.pop_front();
  --idle_;
  lock.unlock();
  for (std::size_t number = first; number < first + count; ++number) job.task(number);
  while (!lock.try_lock()) std::this_thread::yield();
  ++idle_;
  job.finished += count;
  if (job.finished == job.count) announce();
}

std::size_t available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pairbatch
