#include "host/api/context_state.hpp"

#include <fmt/format.h>

#include "host/protocols/control.hpp"
#include "host/protocols/local_runner.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/reference_worker.hpp"
#include "host/support/interruption_point.hpp"
#include "host/support/stall_timer.hpp"

namespace pairbatch {

using scheduler::Request;
using signature::Rows;
using signature::StagePrograms;
using signature::Step;

std::shared_ptr<Request> PreparedJob::request(bool urgent, Request::Buffers buffers) const {
  Request::Classifier classify;
  if (has_shapes) classify = [this](const std::uint8_t* record) { return curve->shape_of(record); };
  return std::make_shared<Request>(number, urgent, std::move(buffers), classify);
}

Context::State::State(const Options& chosen)
    : options(chosen),
      pool(chosen),
      scheduler({chosen.longest_wait, chosen.most_queued, chosen.on_notice}) {}

const PreparedJob& Context::State::job_for(const pairing::Curve& curve,
                                           std::string_view pairing_name) {
  const pairing::Pairing pairing = pairing_named(curve, pairing_name);
  return job_for({&curve, pairing}, [&] { return prepare(curve, pairing); });
}

signature::Runner Context::State::runner_for(const pairing::Curve& curve) {
  return [this, &proven = job_for(curve, {}), &toolkit = StagePrograms::of(curve)](
             Step step, const Rows& records) {
    const PreparedJob& job = job_for({proven.curve, step}, [&] { return prepare(proven, step); });
    Rows results(records.size(), toolkit.programs(step).front().result_bytes);
    const scheduler::Time start = scheduler::Clock::now();
    run(job, {records.size(), records.bytes(), results.bytes()});
    const Seconds took = scheduler::Clock::now() - start;
    const std::lock_guard lock(stages_mutex_);
    StageStatistics& stage = stages_[std::string(name_of(step.stage))];
    stage = {stage.calls + 1, stage.records + records.size(), stage.seconds + took.count()};
    return results;
  };
}

ReferenceJudge& Context::State::judge_for(const pairing::Curve& curve) {
  home.require_this_one();
  const std::lock_guard lock(jobs_mutex_);
  return judges_.try_emplace(&curve, curve, pool.threads()).first->second;
}

void Context::State::run(const PreparedJob& job, Request::Buffers buffers) {
  const auto request = job.request(false, std::move(buffers));
  scheduler.submit_and_help(request);
  try {
    static_cast<void>(request->results());
  } catch (...) {
    // An interrupted caller frees its buffers while launches may still be running.
    request->let_go_of_buffers();
    scheduler.cancel(request);
    throw;
  }
}

Statistics Context::State::statistics() const {
  home.require_this_one();
  Statistics all = scheduler.statistics();
  const std::lock_guard lock(stages_mutex_);
  all.stages = stages_;
  return all;
}

std::size_t Context::State::devices_in_doubt() const {
  home.require_this_one();
  return scheduler.devices_in_doubt();
}

std::optional<Error> Context::State::retirement_of(std::string_view device) const {
  for (const DeviceStatistics& each : scheduler.statistics().devices) {
    if (each.device != device || each.retired_because.empty()) continue;
    return Error(ErrorCode::device_unavailable,
                 fmt::format("{} is retired: {}", device, each.retired_because));
  }
  return std::nullopt;
}

const Placement& Context::State::first_working(const PreparedJob& job) const {
  for (const std::vector<Placement>* placements : {&job.placements, &job.on_standby}) {
    for (const Placement& placement : *placements) {
      if (!retirement_of(placement.device)) return placement;
    }
  }
  throw Error(retirement_of(job.placements.front().device).value());
}

std::unique_ptr<Worker> Context::State::load(const Placement& proven, const Field& field,
                                             const program::Program& program) {
  const auto turn = turn_to_prepare();
  return pool.load(proven, field, std::span(&program, 1));
}

Context& Context::State::reference() {
  const std::lock_guard lock(jobs_mutex_);
  if (reference_) return *reference_;
  return reference_.emplace(
      Options{.devices = {std::string(reference_name)}, .threads = pool.threads()});
}

void Context::State::spot_check(std::span<const Verdict> verdicts,
                                const SecondOpinion& second_opinion) {
  const std::vector<std::size_t> chosen = lottery.draw(verdicts.size());
  if (chosen.empty()) return;
  const std::vector<Verdict> opinions = second_opinion(chosen);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (opinions[i] == verdicts[chosen[i]]) continue;
    throw Error(ErrorCode::wrong_result,
                fmt::format(R"(the reference disagrees with a verdict: it says "{}", not "{}")",
                            describe(opinions[i]), describe(verdicts[chosen[i]])));
  }
}

// Preparing can take seconds, and must not hold up callers whose jobs are ready.
const PreparedJob& Context::State::job_for(const JobKey& key,
                                           const std::function<PreparedJob()>& prepare) {
  home.require_this_one();
  if (const PreparedJob* job = find(key)) return *job;
  const auto turn = turn_to_prepare();
  if (const PreparedJob* job = find(key)) return *job;
  PreparedJob job = prepare();
  const std::lock_guard lock(jobs_mutex_);
  return jobs_.emplace(key, std::move(job)).first->second;
}

std::unique_lock<std::timed_mutex> Context::State::turn_to_prepare() {
  std::unique_lock turn(preparing_, std::defer_lock);
  // The system clock's wait is the one that ThreadSanitizer understands.
  while (!turn.try_lock_until(std::chrono::system_clock::now() + wait_tick)) interruption_point();
  return turn;
}

const PreparedJob* Context::State::find(const JobKey& key) {
  const std::shared_lock lock(jobs_mutex_);
  const auto found = jobs_.find(key);
  return found == jobs_.end() ? nullptr : &found->second;
}

PreparedJob Context::State::prepare(const pairing::Curve& curve, pairing::Pairing pairing) {
  scheduler::Job job;
  if (options.check_rate > 0) {
    job.check = std::make_unique<SpotCheck>(pool.reference_for(curve, pairing).assignment.worker,
                                            options.check_rate);
  }
  return add_job({&curve, curve.shapes().size() > 1}, std::move(job),
                 pool.workers_for(curve, pairing));
}

PreparedJob Context::State::add_job(PreparedJob prepared, scheduler::Job job,
                                    std::vector<TestedWorker> workers) {
  for (auto& [placement, assignment] : workers) {
    (assignment.is_standby ? prepared.on_standby : prepared.placements).push_back(placement);
    prepared.device_workers[placement.device] =
        dynamic_cast<DeviceWorker*>(assignment.worker.get());
    job.assignments.push_back(std::move(assignment));
  }
  prepared.number = scheduler.add_job(std::move(job));
  return prepared;
}

void Context::State::load_beside(const PreparedJob& proven,
                                 std::span<const program::Program> programs, scheduler::Job& job) {
  Error failure(
      ErrorCode::device_unavailable,
      "cannot use reference: it does not compress, decompress or hash; name another device");
  std::vector<std::string> notices;
  for (const bool is_standby : {false, true}) {
    for (const Placement& placement : is_standby ? proven.on_standby : proven.placements) {
      if (placement.device == reference_name) continue;
      if (const std::optional<Error> retirement = retirement_of(placement.device)) {
        failure = *retirement;
        continue;
      }
      try {
        job.assignments.push_back(
            {placement.device, pool.load(placement, proven.curve->field, programs), is_standby});
      } catch (const Error& error) {
        failure =
            Error(error.code(), fmt::format("cannot use {}: {}", placement.device, error.what()));
        notices.push_back(fmt::format("{}; going on without it", failure.what()));
      }
    }
  }
  if (job.assignments.empty()) throw Error(failure);
  for (const std::string& notice : notices) options.on_notice(notice);
}

PreparedJob Context::State::prepare(const PreparedJob& proven, Step step) {
  const StagePrograms& toolkit = StagePrograms::of(*proven.curve);
  const std::vector<program::Program>& programs = toolkit.programs(step);
  scheduler::Job job;
  load_beside(proven, programs, job);
  for (scheduler::Assignment& each : job.assignments) {
    if (each.device == "cpu") continue;
    signature::Runner& on_cpu = control_runners_[proven.curve];
    if (!on_cpu) on_cpu = local_runner(toolkit);
    each.worker = with_control(std::move(each.worker), control_for(toolkit, on_cpu, step));
  }
  return {proven.curve, programs.size() > 1, scheduler.add_job(std::move(job))};
}

}  // namespace pairbatch
