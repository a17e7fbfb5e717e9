#include "host/scheduler/scheduler_state.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace pairbatch::scheduler {
namespace {

double in_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

std::shared_ptr<Job> SchedulerState::add_job(Job job) {
  job.number = jobs_++;
  for (Assignment& assignment : job.assignments) {
    std::vector<DeviceStatistics>& known = statistics_.devices;
    assignment.device_number = static_cast<std::size_t>(
        std::ranges::find(known, assignment.device, &DeviceStatistics::device) - known.begin());
    if (assignment.device_number < known.size()) continue;
    known.push_back({assignment.device});
    devices_.emplace_back();
  }
  return std::make_shared<Job>(std::move(job));
}

std::size_t SchedulerState::total_load(Priority lowest) const {
  std::size_t total = 0;
  for (const Priority each : highest_first) total += each >= lowest ? load(each) : 0;
  return total;
}

void SchedulerState::accept(const std::shared_ptr<Request>& request, Time now,
                            Announcements& news) {
  request->arrival = now;
  request->unsettled = request->count();
  load_[request->priority] += request->count();
  open_.insert(request);
  for (const Run& run : request->runs()) backlog_.push_back({request, run});
  fail_if_stranded(request, news);
  conclude_if_settled(request, news);
}

bool SchedulerState::cancel(const std::shared_ptr<Request>& request, Announcements& news) {
  if (!open_.contains(request) || request->error) return false;
  ++statistics_.cancelled;
  fail(request, std::make_exception_ptr(Error(ErrorCode::cancelled, "the request was cancelled")),
       news);
  return true;
}

Decision SchedulerState::decide(std::size_t device, Time now, Duration longest_wait,
                                Priority served) const {
  std::vector<QueueState> queues = backlog_.states();
  std::erase_if(queues, [&](const QueueState& queue) {
    return served == Priority::background ? queue.key.priority != served
                                          : queue.key.priority < served;
  });
  for (QueueState& queue : queues) {
    Job& job = *backlog_.job_of(queue.key);
    queue.paces.resize(devices_.size());
    for (const std::size_t able : devices_for(job))
      queue.paces[able] = job.on(able)->pace(queue.key.shape);
  }
  std::vector<DeviceState> states(devices_.size());
  std::ranges::transform(devices_, states.begin(), &Device::state);
  return scheduler::decide(queues, states, device, now, longest_wait);
}

Launch SchedulerState::begin(std::size_t device, const std::vector<Take>& takes, Time now) {
  const QueueKey& key = takes.front().key;
  Launch launch{.job = backlog_.job_of(key),
                .device = device,
                .shape = key.shape,
                .priority = key.priority,
                .started = now};
  for (const Take& take : takes) {
    backlog_.take(take, now, launch.pieces);
    launch.count += take.records;
  }
  const Pace pace = launch.job->on(device)->pace(launch.shape);
  DeviceState& state = devices_[device].state;
  const Time start = state.jobs_in_flight.empty() ? now : std::max(now, state.expected_free);
  state.jobs_in_flight.push_back(key.job);
  state.expected_free = start + pace.time_for(launch.count);

  ++statistics_.launches;
  statistics_.launched_records += launch.count;
  statistics_.launch_capacity += pace.batch;
  for (const Piece& piece : launch.pieces) {
    const double waited = in_seconds(now - piece.request->arrival);
    statistics_.total_wait_seconds += waited * static_cast<double>(piece.run.count);
    statistics_.longest_wait_seconds = std::max(statistics_.longest_wait_seconds, waited);
    if (piece.run.shape != launch.shape) statistics_.riders += piece.run.count;
    piece.request->rights_of_way.clear();
    if (!piece.request->departure)
      piece.request->departure = {waited, statistics_.launches, launch.count};
  }
  return launch;
}

void SchedulerState::end(const Launch& launch, Announcements& news) {
  const std::size_t device = launch.device;
  Device& record = devices_[device];
  record.state.jobs_in_flight.erase(
      std::ranges::find(record.state.jobs_in_flight, launch.job->number));
  launch.pin_sample();
  statistics_.checked += launch.sample.lanes.size();
  if (launch.was_too_large) {
    news.notices.push_back(fmt::format("{} has no room for a launch of {}; trying smaller ones",
                                       statistics_.devices[device].device, launch.count));
  } else if (launch.device_error && !record.fault) {
    retire(launch, *launch.device_error, news);
  }

  const bool stands = !record.fault && !launch.was_too_large && !launch.request_error;
  if (stands) {
    // Launches on one device overlap, so each is charged only for the time since the last ended.
    const Time from = std::max(launch.started, record.last_computed);
    record.last_computed = std::max(launch.computed, from);
    if (!launch.has_loaded_kernels)
      launch.job->on(device)->learn(launch.shape, launch.count, record.last_computed - from);
    statistics_.devices[device].records += launch.count;
    statistics_.devices[device].busy_seconds += in_seconds(record.last_computed - from);
  }
  for (auto piece = launch.pieces.rbegin(); piece != launch.pieces.rend(); ++piece) {
    Request& request = *piece->request;
    if (launch.request_error) fail(piece->request, launch.request_error, news);
    request.unsettled -= piece->run.count;
    if (stands) {
      request.computed_by.emplace_back(device, piece->run);
    } else {
      redo(*piece);
    }
    conclude_if_settled(piece->request, news);
  }
}

std::vector<std::size_t> SchedulerState::devices_for(const Job& job) const {
  std::vector<std::size_t> working;
  for (const Assignment& each : job.assignments) {
    if (!is_retired(each.device_number)) working.push_back(each.device_number);
  }
  return working;
}

void SchedulerState::retire(const Launch& launch, const Error& fault, Announcements& news) {
  const std::size_t device = launch.device;
  DeviceStatistics& counters = statistics_.devices[device];
  counters.retired_because = fault.what();
  devices_[device].fault =
      Error(fault.code(), fmt::format("{} is retired: {}", counters.device, fault.what()));
  const bool lied = fault.code() == ErrorCode::wrong_result;
  counters.is_in_doubt = lied && counters.records > 0;
  news.notices.push_back(fmt::format(
      "{}{}", devices_[device].fault->what(),
      counters.is_in_doubt ? "; results that it has already delivered may be wrong too" : ""));

  for (const std::shared_ptr<Request>& request : std::vector(open_.begin(), open_.end())) {
    // One wrong value condemns all of its results that can still be taken back.
    std::erase_if(request->computed_by, [&](const std::pair<std::size_t, Run>& entry) {
      if (lied && entry.first == device) redo({request, entry.second});
      return entry.first == device;
    });
    fail_if_stranded(request, news);
  }
  if (const std::vector<std::size_t> heirs = devices_for(*launch.job); !heirs.empty()) {
    news.notices.back() +=
        fmt::format("; its work is redone on {}{}", statistics_.devices[heirs.front()].device,
                    heirs.size() > 1 ? " and others" : "");
  }
}

void SchedulerState::redo(const Piece& piece) {
  if (piece.request->error) return;
  piece.request->unsettled += piece.run.count;
  statistics_.redone += piece.run.count;
  backlog_.push_front(piece);
}

// It concludes only once its launches have ended, since they use its buffers.
void SchedulerState::fail(const std::shared_ptr<Request>& request, const std::exception_ptr& error,
                          Announcements& news) {
  if (request->error) return;
  request->error = error;
  request->has_failed = true;
  request->unsettled -= backlog_.remove(*request);
  conclude_if_settled(request, news);
}

void SchedulerState::fail_if_stranded(const std::shared_ptr<Request>& request,
                                      Announcements& news) {
  if (request->unsettled == 0 || !devices_for(*request->job).empty()) return;
  const Error& fault = devices_[request->job->assignments.back().device_number].fault.value();
  fail(request,
       std::make_exception_ptr(
           Error(fault.code(), fmt::format("no device is left; {}", fault.what()))),
       news);
}

void SchedulerState::conclude_if_settled(const std::shared_ptr<Request>& request,
                                         Announcements& news) {
  if (request->unsettled > 0 || open_.erase(request) == 0) return;
  load_[request->priority] -= request->count();
  request->rights_of_way.clear();
  if (!request->error) statistics_.records += request->count();
  news.concluded.push_back(request);
}

}  // namespace pairbatch::scheduler
