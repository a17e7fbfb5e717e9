// What a Context holds: its devices, its scheduler, and the jobs that have been prepared on them.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>

#include <pairbatch/context.hpp>

#include "host/api/device_pool.hpp"
#include "host/protocols/arithmetic.hpp"
#include "host/protocols/group_batches.hpp"
#include "host/runtime/lottery.hpp"
#include "host/runtime/reference_judge.hpp"
#include "host/scheduler/scheduler.hpp"
#include "host/support/home_process.hpp"

namespace pairbatch {

// One pairing, stage or group operation on one curve, known to the scheduler.
struct PreparedJob {
  [[nodiscard]] std::shared_ptr<scheduler::Request> request(
      bool urgent, scheduler::Request::Buffers buffers) const;

  const pairing::Curve* curve = nullptr;
  bool has_shapes = false;
  std::size_t number = 0;
  std::vector<Placement> placements;
  std::vector<Placement> on_standby;
  std::map<std::string, DeviceWorker*, std::less<>> device_workers;
};

template <class Item>
std::vector<Item> items_at(std::span<const std::size_t> indices, std::span<const Item> items) {
  std::vector<Item> chosen;
  for (const std::size_t index : indices) chosen.push_back(items[index]);
  return chosen;
}

struct Context::State {
  explicit State(const Options& chosen);

  const PreparedJob& job_for(const pairing::Curve& curve, std::string_view pairing_name);

  // Runs stages on the engines that have passed the known answers of the curve's usual pairing.
  signature::Runner runner_for(const pairing::Curve& curve);

  // Waits for the results.
  void run(const PreparedJob& job, scheduler::Request::Buffers buffers);

  // For a call of several requests, whose earlier ones the scheduler can no longer take back. If a
  // device is caught in a wrong value meanwhile, the call starts again without that device.
  template <class Call>
  auto redone_if_caught(const Call& call) {
    for (;;) {
      const std::size_t caught = devices_in_doubt();
      auto results = call();
      if (devices_in_doubt() == caught) return results;
    }
  }
  [[nodiscard]] std::size_t devices_in_doubt() const;
  [[nodiscard]] Statistics statistics() const;

  [[nodiscard]] std::optional<Error> retirement_of(std::string_view device) const;

  // The first of a job's devices that has not been retired. Throws Error if there is none.
  [[nodiscard]] const Placement& first_working(const PreparedJob& job) const;

  // A worker outside the scheduler, on an engine that has been proven.
  std::unique_ptr<Worker> load(const Placement& proven, const Field& field,
                               const program::Program& program);

  groups::Batches batches_for(const groups::GroupPrograms& kit);
  // The options' method, with `parallel` taken in sequence.
  [[nodiscard]] pairing::Method in_one_program(const pairing::Curve& curve,
                                               std::string_view pairing_name) const;
  // As Context::pair_products, for whole runs of records, and with no spot check.
  Bytes pair_products(const pairing::Curve& curve, std::string_view pairing_name,
                      groups::View records, std::size_t length);

  // A context whose only device is the reference.
  Context& reference();

  ReferenceJudge& judge_for(const pairing::Curve& curve);

  // Has the reference give its own verdicts on the items at some indices, as often as the check
  // rate asks. Throws Error if one differs.
  using SecondOpinion = std::function<std::vector<Verdict>(std::span<const std::size_t>)>;
  void spot_check(std::span<const Verdict> verdicts, const SecondOpinion& second_opinion);

  HomeProcess home;
  Options options;
  DevicePool pool;
  Lottery lottery{options.check_rate};

 private:
  enum class Half { loop, final_exponentiation };
  using JobKey = std::pair<const pairing::Curve*,
                           std::variant<pairing::Pairing, signature::Step,
                                        std::pair<const groups::GroupPrograms*, groups::Operation>,
                                        std::pair<pairing::Pairing, Half>>>;

  const PreparedJob& job_for(const groups::GroupPrograms& kit, groups::Operation operation);
  const PreparedJob& job_for(const JobKey& key, const std::function<PreparedJob()>& prepare);
  const PreparedJob* find(const JobKey& key);
  [[nodiscard]] std::unique_lock<std::timed_mutex> turn_to_prepare();
  PreparedJob prepare(const pairing::Curve& curve, pairing::Pairing pairing);
  PreparedJob prepare(const PreparedJob& proven, signature::Step step);

  PreparedJob add_job(PreparedJob prepared, scheduler::Job job, std::vector<TestedWorker> workers);
  // Gives the job a worker for other programs wherever `proven` has one, except on the reference
  // and on devices that have failed. Throws Error if it then has none.
  void load_beside(const PreparedJob& proven, std::span<const program::Program> programs,
                   scheduler::Job& job);

  std::timed_mutex preparing_;
  std::map<const pairing::Curve*, signature::Runner> control_runners_;  // under preparing_
  std::shared_mutex jobs_mutex_;
  std::map<JobKey, PreparedJob> jobs_;
  std::map<const pairing::Curve*, ReferenceJudge> judges_;  // under jobs_mutex_
  std::optional<Context> reference_;                        // likewise
  mutable std::mutex stages_mutex_;
  std::map<std::string, StageStatistics> stages_;

 public:
  scheduler::Scheduler scheduler;  // last, as its workers use the pool's devices
};

}  // namespace pairbatch
