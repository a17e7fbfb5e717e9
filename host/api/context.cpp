#include <map>
#include <mutex>
#include <optional>

#include <fmt/format.h>
#include <pairbatch/context.hpp>
#include <pairbatch/error.hpp>

#include "host/api/fleet.hpp"
#include "host/api/names.hpp"
#include "host/workers/spot_check.hpp"

namespace pairbatch {
namespace {

constexpr std::size_t most_threads = 1024;
constexpr std::size_t largest_batch = std::size_t{1} << 20;

template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  if (holds) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format(message, std::forward<Arguments>(arguments)...));
}

const Options& validated(const Options& options) {
  require(options.threads <= most_threads, "at most {} threads are allowed", most_threads);
  require(options.batch <= largest_batch, "a batch may have at most {} records", largest_batch);
  require(options.check_rate >= 0 && options.check_rate <= 1,
          "the check rate is a share from 0 to 1, such as 0.01, not {}", options.check_rate);
  return options;
}

// One pairing on one curve, ready to run.
struct Job {
  std::vector<Placement> placements;
  Team team;
  std::optional<SpotCheck> check;
};

}  // namespace

struct Context::State {
  Fleet fleet;
  double check_rate;
  std::map<std::pair<std::string, pairing::Pairing>, Job> jobs = {};
  Statistics statistics = {};
  std::mutex mutex = {};

  Job& job_for(const pairing::Curve& curve, std::string_view pairing_name) {
    const pairing::Pairing pairing = pairing_named(curve, pairing_name);
    const auto key = std::make_pair(curve.name, pairing);
    if (const auto known = jobs.find(key); known != jobs.end()) return known->second;
    Job job;
    if (check_rate > 0) job.check.emplace(fleet.reference_for(curve, pairing).worker, check_rate);
    for (auto& [placement, worker] : fleet.workers_for(curve, pairing)) {
      job.placements.push_back(placement);
      job.team.add(std::move(worker));
    }
    return jobs.emplace(key, std::move(job)).first->second;
  }
};

Context::Context(const Options& options)
    : state_(new State{Fleet(validated(options)), options.check_rate}) {}

Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;
Context::~Context() = default;

std::vector<Placement> Context::prepare(std::string_view curve, std::string_view pairing) {
  const std::lock_guard lock(state_->mutex);
  return state_->job_for(curve_named(curve), pairing).placements;
}

void Context::pair(std::string_view curve, std::string_view pairing,
                   std::span<const std::uint8_t> records, std::span<std::uint8_t> results) {
  const pairing::Curve& named = curve_named(curve);
  const std::size_t count = records.size() / named.record_bytes();
  require(records.size() % named.record_bytes() == 0,
          "{} bytes are not a whole number of {} records, which have {} bytes each", records.size(),
          curve, named.record_bytes());
  require(results.size() == count * named.result_bytes(), "{} results need {} bytes, not {}", count,
          count * named.result_bytes(), results.size());
  const std::less<const std::uint8_t*> before;
  require(!before(records.data(), results.data() + results.size()) ||
              !before(results.data(), records.data() + records.size()),
          "the records and the results overlap");

  const std::lock_guard lock(state_->mutex);
  Job& job = state_->job_for(named, pairing);
  const Slice whole{count, records, results};
  state_->statistics.launches += job.team.compute(whole);
  state_->statistics.records += count;
  if (job.check) state_->statistics.checked += job.check->examine(whole);
}

std::vector<std::uint8_t> Context::pair(std::string_view curve, std::string_view pairing,
                                        std::span<const std::uint8_t> records) {
  const pairing::Curve& named = curve_named(curve);
  std::vector<std::uint8_t> results(records.size() / named.record_bytes() * named.result_bytes());
  pair(curve, pairing, records, results);
  return results;
}

Statistics Context::statistics() const {
  const std::lock_guard lock(state_->mutex);
  return state_->statistics;
}

}  // namespace pairbatch
