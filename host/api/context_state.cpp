#include "host/api/context_state.hpp"

#include <random>

#include <fmt/format.h>

#include "host/api/names.hpp"
#include "host/signatures/control.hpp"
#include "host/signatures/local_runner.hpp"
#include "host/workers/reference_worker.hpp"

namespace pairbatch {

using scheduler::Request;
using signature::Rows;
using signature::Step;
using signature::Toolkit;

std::shared_ptr<Request> PreparedJob::request(bool urgent, Request::Buffers buffers) const {
  Request::Classifier classify;
  if (has_shapes) classify = [this](const std::uint8_t* record) { return curve->shape_of(record); };
  return std::make_shared<Request>(number, urgent, std::move(buffers), classify);
}

Context::State::State(const Options& chosen)
    : options(chosen),
      fleet(chosen),
      scheduler({chosen.longest_wait, chosen.most_queued, chosen.on_notice}) {}

const PreparedJob& Context::State::job_for(const pairing::Curve& curve,
                                           std::string_view pairing_name) {
  const pairing::Pairing pairing = pairing_named(curve, pairing_name);
  return job_for({&curve, pairing}, [&] { return prepare(curve, pairing); });
}

signature::Runner Context::State::runner_for(const pairing::Curve& curve) {
  return [this, &proven = job_for(curve, {}), &toolkit = Toolkit::of(curve)](Step step,
                                                                             const Rows& records) {
    const PreparedJob& job = job_for({proven.curve, step}, [&] { return prepare(proven, step); });
    Rows results(records.size(), toolkit.programs(step).front().result_bytes);
    const auto request = job.request(false, {records.size(), records.bytes(), results.bytes()});
    scheduler.submit(request);
    static_cast<void>(request->results());
    return results;
  };
}

ReferenceJudge& Context::State::judge_for(const pairing::Curve& curve) {
  const std::lock_guard lock(jobs_mutex_);
  return judges_.try_emplace(&curve, curve, fleet.threads()).first->second;
}

void Context::State::spot_check(std::span<const Verdict> verdicts,
                                const SecondOpinion& second_opinion) {
  if (options.check_rate == 0 || verdicts.empty()) return;
  std::mt19937_64 random(std::random_device{}());
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (std::bernoulli_distribution(options.check_rate)(random)) chosen.push_back(i);
  }
  if (!has_checked_a_verdict_.exchange(true) && chosen.empty()) {
    chosen.push_back(random() % verdicts.size());
  }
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
  if (const PreparedJob* job = find(key)) return *job;
  const std::lock_guard one_at_a_time(preparing_);
  if (const PreparedJob* job = find(key)) return *job;
  PreparedJob job = prepare();
  const std::lock_guard lock(jobs_mutex_);
  return jobs_.emplace(key, std::move(job)).first->second;
}

const PreparedJob* Context::State::find(const JobKey& key) {
  const std::shared_lock lock(jobs_mutex_);
  const auto found = jobs_.find(key);
  return found == jobs_.end() ? nullptr : &found->second;
}

PreparedJob Context::State::prepare(const pairing::Curve& curve, pairing::Pairing pairing) {
  PreparedJob prepared{&curve, curve.shapes().size() > 1};
  scheduler::Job job;
  if (options.check_rate > 0) {
    job.check = std::make_unique<SpotCheck>(fleet.reference_for(curve, pairing).assignment.worker,
                                            options.check_rate);
  }
  for (auto& [placement, assignment] : fleet.workers_for(curve, pairing)) {
    (assignment.is_standby ? prepared.on_standby : prepared.placements).push_back(placement);
    prepared.device_workers[placement.device] =
        dynamic_cast<DeviceWorker*>(assignment.worker.get());
    job.assignments.push_back(std::move(assignment));
  }
  prepared.number = scheduler.add_job(std::move(job));
  return prepared;
}

// The reference has no stages, and so takes no share beside other devices.
PreparedJob Context::State::prepare(const PreparedJob& proven, Step step) {
  const Toolkit& toolkit = Toolkit::of(*proven.curve);
  const std::vector<program::Program>& programs = toolkit.programs(step);
  scheduler::Job job;
  for (const bool is_standby : {false, true}) {
    for (const Placement& placement : is_standby ? proven.on_standby : proven.placements) {
      if (placement.device == reference_name) continue;
      std::unique_ptr<Worker> worker = fleet.load(placement, toolkit.curve.field, programs);
      if (placement.device != "cpu") {
        signature::Runner& on_cpu = control_runners_[proven.curve];
        if (!on_cpu) on_cpu = local_runner(toolkit);
        worker = with_control(std::move(worker), control_for(toolkit, on_cpu, step));
      }
      job.assignments.push_back({placement.device, std::move(worker), is_standby});
    }
  }
  return {proven.curve, programs.size() > 1, scheduler.add_job(std::move(job))};
}

}  // namespace pairbatch
