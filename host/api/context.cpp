#include <algorithm>
#include <mutex>

#include "host/api/context_state.hpp"
#include "host/protocols/pairing_check.hpp"
#include "host/runtime/names.hpp"
#include "host/support/require.hpp"

namespace pairbatch {
namespace {

using scheduler::Request;

constexpr std::size_t most_threads = 1024;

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

}  // namespace

struct Ticket::State {
  std::shared_ptr<Request> request;
  std::weak_ptr<scheduler::Scheduler> scheduler;
  HomeProcess home = {};
};

bool Ticket::is_done() const {
  if (state_->request->is_concluded()) return true;
  state_->home.require_this_one();
  return false;
}

std::span<const std::uint8_t> Ticket::results() const& {
  if (!state_->request->is_concluded()) state_->home.require_this_one();
  return state_->request->results();
}

bool Ticket::cancel() const {
  if (is_done()) return false;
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
  if (!state_) return;
  if (state_->home.is_this_one()) {
    state_->scheduler.stop();
  } else {
    leak(std::move(state_));
  }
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

  state_->run(state_->job_for(named, pairing), {count, records, results});
}

std::vector<std::uint8_t> Context::pair(std::string_view curve, std::string_view pairing,
                                        std::span<const std::uint8_t> records) {
  const pairing::Curve& named = curve_named(curve);
  std::vector<std::uint8_t> results(count_records(named, records) * named.result_bytes());
  pair(curve, pairing, records, results);
  return results;
}

std::vector<std::uint8_t> Context::pair_products(std::string_view curve, std::string_view pairing,
                                                 std::span<const std::uint8_t> records,
                                                 std::size_t length) {
  const pairing::Curve& named = curve_named(curve);
  const std::size_t count = count_records(named, records);
  require(length > 0 && count % length == 0, "{} records are not a whole number of runs of {}",
          count, length);
  Bytes results = state_->redone_if_caught(
      [&] { return state_->pair_products(named, pairing, records, length); });

  const std::size_t run_bytes = length * named.record_bytes();
  for (const std::size_t i : state_->lottery.draw(count / length)) {
    const Bytes opinion = state_->reference().pair_products(
        curve, pairing, records.subspan(i * run_bytes, run_bytes), length);
    if (std::equal(opinion.begin(), opinion.end(), &results[i * opinion.size()])) continue;
    throw Error(ErrorCode::wrong_result, "the reference disagrees with a product of pairings");
  }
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
  require(found->second != nullptr, "the algorithm parallel takes records only from the host");
  if (const std::optional<Error> retired = state_->retirement_of(device)) throw Error(*retired);
  found->second->run_in_device_memory(records, results, count);
}

std::vector<Verdict> Context::check(std::string_view curve, std::span<const Bytes> inputs) {
  const pairing::Curve& named = curve_named(curve);
  require(named.has_standards, "no EIP defines a check on {}; use bls12-381 or bn254", curve);
  if (state_->pool.is_reference_alone()) return state_->judge_for(named).check(inputs);
  std::vector<Verdict> verdicts = state_->redone_if_caught([&] {
    return signature::check_pairings(
        {signature::StagePrograms::of(named), state_->runner_for(named)}, inputs);
  });
  state_->spot_check(verdicts, [&](std::span<const std::size_t> chosen) {
    return state_->judge_for(named).check(items_at(chosen, inputs));
  });
  return verdicts;
}

Statistics Context::statistics() const { return state_->statistics(); }

}  // namespace pairbatch
