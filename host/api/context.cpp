#include <algorithm>
#include <map>
#include <mutex>
#include <shared_mutex>

#include <fmt/format.h>
#include <pairbatch/context.hpp>
#include <pairbatch/error.hpp>

#include "host/api/fleet.hpp"
#include "host/api/names.hpp"
#include "host/scheduler/scheduler.hpp"

namespace pairbatch {
namespace {

using scheduler::Request;

constexpr std::size_t most_threads = 1024;
constexpr std::size_t largest_batch = std::size_t{1} << 20;

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  if (holds) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format(message, std::forward<Arguments>(arguments)...));
}

// Also makes notices take turns, since they come from several threads.
Options validated(Options options) {
  require(options.threads <= most_threads, "at most {} threads are allowed", most_threads);
  require(options.batch <= largest_batch, "a batch may have at most {} records", largest_batch);
  require(options.check_rate >= 0 && options.check_rate <= 1,
          "the check rate is a share from 0 to 1, such as 0.01, not {}", options.check_rate);
  require(options.longest_wait.count() >= 0 && options.longest_wait <= std::chrono::hours(1),
          "the longest wait must be from 0 to an hour");
  require(options.most_queued > 0, "the queue must have room for at least one record");
  options.on_notice = [handler = options.on_notice,
                       turn = std::make_shared<std::mutex>()](std::string_view notice) {
    const std::lock_guard lock(*turn);
    if (handler) handler(notice);
  };
  return options;
}

std::size_t count_records(const pairing::Curve& curve, std::span<const std::uint8_t> records) {
  require(records.size() % curve.record_bytes() == 0,
          "{} bytes are not a whole number of {} records, which have {} bytes each", records.size(),
          curve.name, curve.record_bytes());
  return records.size() / curve.record_bytes();
}

// One pairing on one curve, known to the scheduler.
struct PreparedJob {
  const pairing::Curve* curve = nullptr;
  std::size_t number = 0;
  std::vector<Placement> placements;
  std::map<std::string, DeviceWorker*, std::less<>> device_workers;

  [[nodiscard]] std::shared_ptr<Request> request(bool urgent, Request::Buffers buffers) const {
    Request::Classifier classify;
    if (curve->shapes().size() > 1) {
      classify = [this](const std::uint8_t* record) { return curve->shape_of(record); };
    }
    return std::make_shared<Request>(number, urgent, std::move(buffers), classify);
  }
};

}  // namespace

struct Context::State {
  explicit State(const Options& chosen)
      : options(chosen),
        fleet(chosen),
        scheduler({chosen.longest_wait, chosen.most_queued, chosen.on_notice}) {}

  // Preparing can take seconds, and must not hold up callers whose jobs are ready.
  const PreparedJob& job_for(const pairing::Curve& curve, std::string_view pairing_name) {
    const JobKey key = {&curve, pairing_named(curve, pairing_name)};
    if (const PreparedJob* job = find(key)) return *job;
    const std::lock_guard one_at_a_time(preparing);
    if (const PreparedJob* job = find(key)) return *job;
    PreparedJob job = prepare(curve, key.second);
    const std::lock_guard lock(jobs_mutex);
    return jobs.emplace(key, std::move(job)).first->second;
  }

  using JobKey = std::pair<const pairing::Curve*, pairing::Pairing>;

  const PreparedJob* find(const JobKey& key) {
    const std::shared_lock lock(jobs_mutex);
    const auto found = jobs.find(key);
    return found == jobs.end() ? nullptr : &found->second;
  }

  PreparedJob prepare(const pairing::Curve& curve, pairing::Pairing pairing) {
    PreparedJob prepared{&curve};
    scheduler::Job job;
    if (options.check_rate > 0) {
      job.check = std::make_unique<SpotCheck>(fleet.reference_for(curve, pairing).assignment.worker,
                                              options.check_rate);
    }
    for (auto& [placement, assignment] : fleet.workers_for(curve, pairing)) {
      if (!assignment.is_standby) prepared.placements.push_back(placement);
      prepared.device_workers[placement.device] =
          dynamic_cast<DeviceWorker*>(assignment.worker.get());
      job.assignments.push_back(std::move(assignment));
    }
    prepared.number = scheduler.add_job(std::move(job));
    return prepared;
  }

  Options options;
  Fleet fleet;
  std::mutex preparing;
  std::shared_mutex jobs_mutex;
  std::map<JobKey, PreparedJob> jobs;
  scheduler::Scheduler scheduler;  // last, as its workers use the fleet's devices
};

struct Ticket::State {
  std::shared_ptr<Request> request;
  std::weak_ptr<scheduler::Scheduler> scheduler;
};

bool Ticket::is_done() const { return state_->request->is_concluded(); }

std::span<const std::uint8_t> Ticket::results() const& { return state_->request->results(); }

bool Ticket::cancel() const {
  const auto scheduler = state_->scheduler.lock();
  return scheduler && scheduler->cancel(state_->request);
}

Context::Context(const Options& options) : state_(std::make_shared<State>(validated(options))) {}

Context::Context(Context&& other) noexcept = default;

Context& Context::operator=(Context&& other) noexcept {
  const Context old(std::move(*this));
  state_ = std::move(other.state_);
  return *this;
}

// A ticket that is being cancelled may hold the state a little longer, but no work outlives this.
Context::~Context() {
  if (state_) state_->scheduler.stop();
}

std::vector<Placement> Context::prepare(std::string_view curve, std::string_view pairing) {
  return state_->job_for(curve_named(curve), pairing).placements;
}

void Context::pair(std::string_view curve, std::string_view pairing,
                   std::span<const std::uint8_t> records, std::span<std::uint8_t> results) {
  const pairing::Curve& named = curve_named(curve);
  const std::size_t count = count_records(named, records);
  require(results.size() == count * named.result_bytes(), "{} results need {} bytes, not {}", count,
          count * named.result_bytes(), results.size());
  const std::less<> before;
  require(!before(records.data(), results.data() + results.size()) ||
              !before(results.data(), records.data() + records.size()),
          "the records and the results overlap");

  const auto request = state_->job_for(named, pairing).request(false, {count, records, results});
  state_->scheduler.submit(request);
  static_cast<void>(request->results());
}

std::vector<std::uint8_t> Context::pair(std::string_view curve, std::string_view pairing,
                                        std::span<const std::uint8_t> records) {
  const pairing::Curve& named = curve_named(curve);
  std::vector<std::uint8_t> results(count_records(named, records) * named.result_bytes());
  pair(curve, pairing, records, results);
  return results;
}

std::optional<Ticket> Context::submit(std::string_view curve, std::string_view pairing,
                                      std::span<const std::uint8_t> records,
                                      const SubmitOptions& options) {
  const pairing::Curve& named = curve_named(curve);
  const std::size_t count = count_records(named, records);
  require(count <= state_->options.most_queued, "{} records can never fit in a queue of {}", count,
          state_->options.most_queued);
  const auto storage =
      std::make_shared<std::vector<std::uint8_t>>(records.size() + count * named.result_bytes());
  std::ranges::copy(records, storage->begin());
  const std::span<std::uint8_t> bytes = *storage;
  const auto request = state_->job_for(named, pairing)
                           .request(options.urgent, {count, bytes.first(records.size()),
                                                     bytes.subspan(records.size()), storage});

  const auto ticket_for = [scheduler = std::weak_ptr(std::shared_ptr<scheduler::Scheduler>(
                               state_, &state_->scheduler))](const std::shared_ptr<Request>& its) {
    return Ticket(std::make_shared<const Ticket::State>(Ticket::State{its, scheduler}));
  };
  if (options.on_done) {
    request->on_concluded = [ticket_for, on_done = options.on_done](
                                const std::shared_ptr<Request>& its) { on_done(ticket_for(its)); };
  }
  if (!state_->scheduler.try_submit(request)) return std::nullopt;
  return ticket_for(request);
}

void Context::pair_on_card(std::string_view curve, std::string_view pairing,
                           std::string_view device, const void* records, void* results,
                           std::size_t count) {
  const PreparedJob& job = state_->job_for(curve_named(curve), pairing);
  const auto found = job.device_workers.find(device);
  require(device.starts_with("cuda:") && found != job.device_workers.end(),
          "\"{}\" is not a CUDA card of this context, named as cuda:N", device);
  for (const DeviceStatistics& each : statistics().devices) {
    if (each.device != device || each.retired_because.empty()) continue;
    throw Error(ErrorCode::device_unavailable,
                fmt::format("{} is retired: {}", device, each.retired_because));
  }
  found->second->run_in_device_memory(records, results, count);
}

Statistics Context::statistics() const { return state_->scheduler.statistics(); }

}  // namespace pairbatch
