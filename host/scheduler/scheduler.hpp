#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

#include "host/scheduler/scheduler_state.hpp"

namespace pairbatch::scheduler {

struct Settings {
  Duration longest_wait{0};
  std::size_t most_queued = 1;  // records, for each priority
  std::function<void(std::string_view)> notify = [](std::string_view) {};
};

// The threads and the lock around a SchedulerState. Each slot of each device has a thread, which
// asks the policy for a launch, runs it, and announces what that concluded. Urgent work and
// background work each have one more. A launch pauses between its steps for higher ones.
class Scheduler {
 public:
  explicit Scheduler(Settings settings) : settings_(std::move(settings)) {}
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { stop(); }

  std::shared_ptr<Job> add_job(Job job);

  // False, with nothing done, if the request would pass the bound.
  [[nodiscard]] bool try_submit(const std::shared_ptr<Request>& request);

  // Waits for room, ahead of try_submit. A request above the bound waits until it is alone.
  void submit(const std::shared_ptr<Request>& request);

  // As submit. If nothing as pressing is open and one group of lanes will do, this thread runs the
  // launch itself, since waking another and being woken can take longer than a pairing.
  void submit_and_help(const std::shared_ptr<Request>& request);

  bool cancel(const std::shared_ptr<Request>& request);

  // Nothing that has been accepted waits any longer for its launch to fill.
  void flush();

  // Finishes all that was accepted, without waiting for launches to fill.
  void stop();

  [[nodiscard]] Statistics statistics() const;
  [[nodiscard]] std::size_t devices_in_doubt() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Device {
    ByPriority<bool> has_thread = {{false, true, false}};
    Precedence precedence;
  };

  [[nodiscard]] bool has_room_for(const Request& request) const;
  void start_threads_for(const Request& request);
  void accept(const std::shared_ptr<Request>& request, Lock& lock);
  [[nodiscard]] std::optional<std::size_t> device_to_borrow(const Request& request) const;
  void serve(std::size_t device, Priority served);
  Announcements run(Launch launch, Lock& lock);
  void unlock_and_announce(const Announcements& news, Lock& lock);
  void announce(const Announcements& news) const;

  Settings settings_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  SchedulerState state_;
  ByPriority<std::size_t> waiting_for_room_ = {};
  std::deque<Device> devices_;
  Time flushed_ = Clock::now() - settings_.longest_wait;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace pairbatch::scheduler
