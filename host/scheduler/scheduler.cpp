#include "host/scheduler/scheduler.hpp"

#include <utility>

#include <fmt/format.h>

#include "host/support/interruption_point.hpp"

namespace pairbatch::scheduler {

std::shared_ptr<Job> Scheduler::add_job(Job job) {
  const Lock lock(mutex_);
  std::shared_ptr<Job> added = state_.add_job(std::move(job));
  for (std::size_t device = devices_.size(); device < state_.device_count(); ++device) {
    devices_.emplace_back();
    for (std::size_t slot = 0; slot < added->on(device)->worker->slots; ++slot) {
      threads_.emplace_back(&Scheduler::serve, this, device, Priority::ordinary);
    }
  }
  return added;
}

bool Scheduler::has_room_for(const Request& request) const {
  return state_.load(request.priority) + request.count() <= settings_.most_queued;
}

bool Scheduler::try_submit(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  if (!has_room_for(*request) || waiting_for_room_[request->priority] > 0) {
    state_.count_refusal();
    return false;
  }
  accept(request, lock);
  return true;
}

void Scheduler::submit(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  const auto may_enter = [&] {
    return has_room_for(*request) || state_.load(request->priority) == 0;
  };
  std::size_t& waiting = waiting_for_room_[request->priority];
  ++waiting;
  try {
    while (!changed_.wait_for(lock, wait_tick, may_enter)) {
      lock.unlock();
      interruption_point();
      lock.lock();
    }
  } catch (...) {
    lock.lock();
    --waiting;
    throw;
  }
  --waiting;
  accept(request, lock);
}

std::optional<std::size_t> Scheduler::device_to_borrow(const Request& request) const {
  const Priority priority = request.priority;
  const bool is_next = state_.total_load(priority) == 0 && waiting_for_room_[priority] == 0;
  const bool is_due = priority != Priority::ordinary || settings_.longest_wait == Duration(0);
  if (!is_next || !is_due || stopping_ || request.runs().size() != 1) return {};
  const std::vector<std::size_t> devices = state_.devices_for(*request.job);
  if (devices.size() != 1) return {};
  const Assignment& only = *request.job->on(devices[0]);
  const Capacity capacity = only.worker->capacity(request.runs()[0].shape);
  // A launch cannot be interrupted, and only the CPU's, unchecked, is sure to be short.
  const bool is_short = only.device == "cpu" && capacity.is_bounded && !request.job->check;
  if (is_interruptible() && !is_short) return {};
  if (request.count() > std::min(capacity.lanes, capacity.batch)) return {};
  return devices[0];
}

void Scheduler::submit_and_help(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  const std::optional<std::size_t> device = device_to_borrow(*request);
  if (!device) {
    lock.unlock();
    return submit(request);
  }
  start_threads_for(*request);  // which take over if this launch must be redone
  const Time now = Clock::now();
  Announcements news;
  state_.accept(request, now, news);
  const Decision decision = state_.decide(*device, now, Duration(0), request->priority);
  if (!decision.takes.empty()) {
    const Interruptible not_now(nullptr);
    news = run(state_.begin(*device, decision.takes, now), lock);
  }
  const bool concerns_others =
      state_.total_load() > 0 || waiting_for_room_[request->priority] > 0 || stopping_;
  lock.unlock();
  if (concerns_others) changed_.notify_all();
  announce(news);
}

void Scheduler::start_threads_for(const Request& request) {
  for (const Assignment& each : request.job->assignments) {
    if (std::exchange(devices_[each.device_number].has_thread[request.priority], true)) continue;
    threads_.emplace_back(&Scheduler::serve, this, each.device_number, request.priority);
  }
}

void Scheduler::accept(const std::shared_ptr<Request>& request, Lock& lock) {
  if (stopping_) throw Error(ErrorCode::cancelled, "the context is being destroyed");
  start_threads_for(*request);
  // On busy cores, the thread that should launch it might not run for milliseconds.
  for (const Assignment& each : request->job->assignments) {
    if (request->priority == Priority::urgent)
      request->rights_of_way.push_back(each.worker->right_of_way(Priority::urgent));
  }
  Announcements news;
  state_.accept(request, Clock::now(), news);
  unlock_and_announce(news, lock);
}

bool Scheduler::cancel(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  Announcements news;
  const bool cancelled = state_.cancel(request, news);
  unlock_and_announce(news, lock);
  return cancelled;
}

void Scheduler::flush() {
  Lock lock(mutex_);
  flushed_ = Clock::now();
  unlock_and_announce({}, lock);
}

void Scheduler::stop() {
  Lock lock(mutex_);
  stopping_ = true;
  std::vector<std::thread> threads = std::move(threads_);
  unlock_and_announce({}, lock);
  for (std::thread& thread : threads) thread.join();
}

Statistics Scheduler::statistics() const {
  const Lock lock(mutex_);
  return state_.statistics();
}

std::size_t Scheduler::devices_in_doubt() const {
  const Lock lock(mutex_);
  return static_cast<std::size_t>(
      std::ranges::count(state_.statistics().devices, true, &DeviceStatistics::is_in_doubt));
}

void Scheduler::serve(std::size_t device, Priority served) {
  Lock lock(mutex_);
  const auto all_is_done = [&] { return stopping_ && state_.total_load() == 0; };
  while (!state_.is_retired(device) && !all_is_done()) {
    const Time now = Clock::now();
    const Duration longest_wait =
        stopping_ ? Duration(0) : std::min(settings_.longest_wait, now - flushed_);
    const Decision decision = state_.decide(device, now, longest_wait, served);
    if (!decision.takes.empty()) {
      changed_.notify_all();  // others may have left work to this device, now busy
      const Announcements news = run(state_.begin(device, decision.takes, now), lock);
      unlock_and_announce(news, lock);
      lock.lock();
    } else if (decision.ask_again) {
      changed_.wait_until(lock, *decision.ask_again);
    } else {
      changed_.wait(lock);
    }
  }
}

// The launch's requests still hold its job, so that is never destroyed under the lock.
Announcements Scheduler::run(Launch launch, Lock& lock) {
  Precedence& precedence = devices_[launch.device].precedence;
  precedence.begin(launch.priority);
  lock.unlock();
  launch.run([&] {
    if (!precedence.is_outranked(launch.priority)) return;
    while (const auto until = precedence.pause_until(launch.priority, Clock::now()))
      std::this_thread::sleep_until(*until);
  });
  lock.lock();
  precedence.end(launch.priority, launch.started, Clock::now());
  Announcements news;
  state_.end(launch, news);
  launch.job.reset();
  return news;
}

void Scheduler::unlock_and_announce(const Announcements& news, Lock& lock) {
  lock.unlock();
  changed_.notify_all();
  announce(news);
}

void Scheduler::announce(const Announcements& news) const {
  for (const std::string& notice : news.notices) settings_.notify(notice);
  for (const std::shared_ptr<Request>& request : news.concluded) {
    // Taking the callback breaks the cycle if it holds its own ticket.
    const auto callback = std::exchange(request->on_concluded, {});
    request->conclude();
    try {
      if (callback) callback(request);
    } catch (const std::exception& error) {
      settings_.notify(fmt::format("a callback threw an exception: {}", error.what()));
    }
  }
}

}  // namespace pairbatch::scheduler
