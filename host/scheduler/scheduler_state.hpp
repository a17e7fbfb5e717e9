#pragma once

#include <set>
#include <string>
#include <vector>

#include <pairbatch/statistics.hpp>

#include "host/scheduler/job.hpp"
#include "host/scheduler/launch.hpp"
#include "host/support/precedence.hpp"

namespace pairbatch::scheduler {

// What must happen once the scheduler's lock is released, because it runs the caller's code.
struct Announcements {
  std::vector<std::string> notices;
  std::vector<std::shared_ptr<Request>> concluded;
};

// Where every record is: queued, in a launch, or settled. Each is in exactly one of those places,
// which is why each gets exactly one result. It has no lock and no thread, and reads no clock.
class SchedulerState {
 public:
  // Numbers the job, and its devices as they first appear.
  std::shared_ptr<Job> add_job(Job job);
  [[nodiscard]] std::size_t device_count() const { return devices_.size(); }
  // Those that have not been retired.
  [[nodiscard]] std::vector<std::size_t> devices_for(const Job& job) const;
  [[nodiscard]] bool is_retired(std::size_t device) const {
    return devices_[device].fault.has_value();
  }

  // The records of requests that have been accepted and not concluded.
  [[nodiscard]] std::size_t load(Priority priority) const { return load_[priority]; }
  [[nodiscard]] std::size_t total_load(Priority lowest = Priority::background) const;
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  void count_refusal() { ++statistics_.refused; }

  void accept(const std::shared_ptr<Request>& request, Time now, Announcements& news);

  // False if the request had already concluded or failed.
  bool cancel(const std::shared_ptr<Request>& request, Announcements& news);

  // For a thread that serves one priority. That of ordinary work takes urgent work too.
  [[nodiscard]] Decision decide(std::size_t device, Time now, Duration longest_wait,
                                Priority served = Priority::ordinary) const;
  Launch begin(std::size_t device, const std::vector<Take>& takes, Time now);
  void end(const Launch& launch, Announcements& news);

 private:
  struct Device {
    DeviceState state = {};
    Time last_computed = {};
    std::optional<Error> fault = {};  // why it was retired
  };

  void retire(const Launch& launch, const Error& fault, Announcements& news);
  void redo(const Piece& piece);
  void fail(const std::shared_ptr<Request>& request, const std::exception_ptr& error,
            Announcements& news);
  void fail_if_stranded(const std::shared_ptr<Request>& request, Announcements& news);
  void conclude_if_settled(const std::shared_ptr<Request>& request, Announcements& news);

  std::size_t jobs_ = 0;
  std::vector<Device> devices_;
  Backlog backlog_;
  std::set<std::shared_ptr<Request>> open_;
  ByPriority<std::size_t> load_ = {};
  Statistics statistics_;
};

}  // namespace pairbatch::scheduler
