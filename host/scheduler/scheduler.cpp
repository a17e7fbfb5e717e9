#include "host/scheduler/scheduler.hpp"

#include <utility>

#include <fmt/format.h>

#include "host/support/interruption_point.hpp"

namespace pairbatch::scheduler {

std::size_t Scheduler::add_job(Job job) {
  const Lock lock(mutex_);
  const std::size_t known_devices = state_.device_count();
  const std::size_t number = state_.add_job(std::move(job));
  for (std::size_t device = known_devices; device < state_.device_count(); ++device) {
    for (std::size_t slot = 0; slot < state_.worker(number, device).slots(); ++slot) {
      threads_.emplace_back(&Scheduler::serve, this, device, slot);
    }
  }
  return number;
}

bool Scheduler::has_room_for(const Request& request) const {
  return state_.load(request.urgent) + request.count() <= settings_.most_queued;
}

bool Scheduler::try_submit(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  if (!has_room_for(*request) || (waiting_for_room_ > 0 && !request->urgent)) {
    state_.count_refusal();
    return false;
  }
  accept(request, lock);
  return true;
}

void Scheduler::submit(const std::shared_ptr<Request>& request) {
  Lock lock(mutex_);
  const auto may_enter = [&] {
    return has_room_for(*request) || state_.load(request->urgent) == 0;
  };
  ++waiting_for_room_;
  try {
    while (!changed_.wait_for(lock, wait_tick, may_enter)) {
      lock.unlock();
      interruption_point();
      lock.lock();
    }
  } catch (...) {
    lock.lock();
    --waiting_for_room_;
    throw;
  }
  --waiting_for_room_;
  accept(request, lock);
}

std::optional<std::size_t> Scheduler::device_to_borrow(const Request& request) const {
  const bool is_idle = state_.total_load() == 0 && waiting_for_room_ == 0 && !stopping_;
  if (!is_idle || settings_.longest_wait > Duration(0) || request.runs().size() != 1) return {};
  const std::vector<std::size_t> devices = state_.devices_for(request.job);
  if (devices.size() != 1) return {};
  // A launch cannot be interrupted, and only the CPU's, unchecked, is sure to be short.
  const bool is_short = state_.statistics().devices[devices[0]].device == "cpu" &&
                        state_.check(request.job) == nullptr;
  if (is_interruptible() && !is_short) return {};
  const Capacity capacity =
      state_.worker(request.job, devices[0]).capacity(request.runs()[0].shape);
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
  const Time now = Clock::now();
  Announcements news;
  state_.accept(request, now, news);
  const Decision decision = state_.decide(*device, now, Duration(0));
  if (!decision.takes.empty()) {
    Launch launch = state_.begin(*device, decision.takes, now);
    Worker& worker = state_.worker(launch.job, *device);
    SpotCheck* const check = state_.check(launch.job);
    lent_ = device;
    lock.unlock();
    launch.run(worker, 0, check);
    lock.lock();
    lent_.reset();
    state_.end(*device, launch, news);
  }
  const bool concerns_others = state_.total_load() > 0 || waiting_for_room_ > 0 || stopping_;
  lock.unlock();
  if (concerns_others) changed_.notify_all();
  announce(news);
}

void Scheduler::accept(const std::shared_ptr<Request>& request, Lock& lock) {
  if (stopping_) throw Error(ErrorCode::cancelled, "the context is being destroyed");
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

void Scheduler::serve(std::size_t device, std::size_t slot) {
  Lock lock(mutex_);
  const auto all_is_done = [&] { return stopping_ && state_.total_load() == 0; };
  while (!state_.is_retired(device) && !all_is_done()) {
    if (slot == 0 && lent_ == device) {
      changed_.wait(lock);
      continue;
    }
    const Time now = Clock::now();
    const Decision decision =
        state_.decide(device, now, stopping_ ? Duration(0) : settings_.longest_wait);
    if (decision.takes.empty()) {
      if (decision.ask_again) {
        changed_.wait_until(lock, *decision.ask_again);
      } else {
        changed_.wait(lock);
      }
      continue;
    }

    Launch launch = state_.begin(device, decision.takes, now);
    Worker& worker = state_.worker(launch.job, device);
    SpotCheck* const check = state_.check(launch.job);
    unlock_and_announce({}, lock);  // others may have left work to this device, now busy
    launch.run(worker, slot, check);

    lock.lock();
    Announcements news;
    state_.end(device, launch, news);
    unlock_and_announce(news, lock);
    lock.lock();
  }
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
