#include "host/devices/cpu/thread_pool.hpp"

#include <sched.h>

#include <algorithm>

namespace pairbatch {

ThreadPool::ThreadPool(std::size_t threads) : idle_(threads) {
  while (threads_.size() + 1 < threads) {
    threads_.emplace_back([this](const std::stop_token& stop) {
      std::unique_lock lock(mutex_);
      while (changed_.wait(lock, stop, [this] { return has_task(); })) run_one_task(lock);
    });
  }
}

void ThreadPool::start(Job& job) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(&job);
  if (job.count > 1) changed_.notify_all();  // one task is done sooner by the thread that waits
}

void ThreadPool::finish(Job& job) {
  std::unique_lock lock(mutex_);
  while (job.finished < job.count) {
    if (!has_task()) {
      changed_.wait(lock);
    } else {
      run_one_task(lock);
    }
  }
  if (has_task()) changed_.notify_all();  // this thread's place is free
}

void ThreadPool::run_one_task(std::unique_lock<std::mutex>& lock) {
  Job& job = *waiting_.front();
  const std::size_t number = job.started++;
  if (job.started == job.count) waiting_.pop_front();
  --idle_;
  lock.unlock();
  job.task(number);
  lock.lock();
  ++idle_;
  if (++job.finished == job.count) changed_.notify_all();
}

std::size_t available_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
  }
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pairbatch
