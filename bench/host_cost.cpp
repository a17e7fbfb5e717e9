// What one batch costs the host and the bus, and the launches that it makes. It writes one JSON
// object. Times are the least of many rounds, and count every thread of the process.

#include <ctime>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/drawn_claims.hpp"
#include "bench/instant_card.hpp"
#include "host/cli/timings.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "host/encoding/json_text.hpp"
#include "host/protocols/randomness.hpp"
#include "host/protocols/verification.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "host/runtime/reference_worker.hpp"
#include "host/support/require.hpp"

namespace pairbatch::bench {
namespace {

class HostCost {
 public:
  explicit HostCost(const HostOptions& options)
      : options_(options), curve_(curve_named(options.curve)) {}

  json::Members of_pairings() {
    PlanWorker worker(engine_, pairing_plan(curve_, usual_method(curve_)));
    const Bytes records(options_.batch * curve_.record_bytes());
    Bytes results(options_.batch * curve_.result_bytes());
    const double seconds = least_seconds([] {}, [&] { run(worker, records, results); });
    return with_traffic({{"host_seconds", json::number(seconds)}});
  }

  // Every key is new to a full cache, which is the most work.
  json::Members of_verification() {
    const signature::Rules rules({.curve = curve_.name});
    require(curve_.has_standards, "only bls12-381 and bn254 are hashed on a card");
    const std::vector<Claim> claims = draw_claims(rules.suite, options_.batch, available_cores());
    const auto known = std::make_shared<signature::KnownKeys>(
        std::make_shared<signature::KeyTable>(rules), cached_keys);
    tape_->is_recording = true;
    PlanWorker worker(engine_, verification_plan(rules, known));
    Bytes verdicts(claims.size());
    const auto verify = [&](const auto& given) {
      const std::vector<signature::ClaimView> views = signature::views_of(given);
      run(worker,
          {reinterpret_cast<const std::uint8_t*>(views.data()), std::span(views).size_bytes()},
          verdicts);
      require(std::ranges::count(verdicts, 0) == std::ssize(verdicts), "a verdict is wrong");
    };
    verify(claims);

    Bytes keys;
    Bytes messages;
    Bytes signatures;
    for (const Claim& claim : claims) {
      append(keys, std::get<Bytes>(claim.keys.front()));
      append(messages, claim.messages.front());
      append(signatures, claim.signature);
    }
    const std::size_t count = claims.size();
    const ClaimArrays arrays = {count,
                                keys.data(),
                                keys.size() / count,
                                nullptr,
                                messages.data(),
                                messages.size() / count,
                                signatures.data(),
                                signatures.size() / count};
    const auto forget = [&] { fill_with_other_keys(known->on(*engine_).cache, arrays.key_bytes); };
    const double from_claims = least_seconds(forget, [&] { verify(claims); });
    const double from_arrays = least_seconds(forget, [&] { verify(arrays); });
    return with_traffic({{"host_seconds", json::number(from_arrays)},
                         {"host_seconds_from_claims", json::number(from_claims)}});
  }

 private:
  static constexpr std::size_t cached_keys = 65536;

  void run(Worker& worker, View records, std::span<std::uint8_t> results) const {
    worker.run({{},
                options_.batch,
                [&](std::span<std::uint8_t> to) { copy_into(to, records); },
                [&](View /*records*/, View from) { copy_into(results, from); }});
  }

  // Of one record.
  double least_seconds(const std::function<void()>& prepare, const std::function<void()>& call) {
    std::clock_t least = std::numeric_limits<std::clock_t>::max();
    const auto round = [&] {
      prepare();
      tape_->rewind();
      engine_->counts->totals = {};
      const std::clock_t start = std::clock();
      call();
      least = std::min(least, std::clock() - start);
    };
    round();
    cli::time_calls(0, options_.seconds, round);
    return static_cast<double>(least) / CLOCKS_PER_SEC / static_cast<double>(options_.batch);
  }

  // An element is a flag and two coordinates.
  static void fill_with_other_keys(signature::KeyCache& cache, std::size_t key_bytes) {
    const Bytes element(1 + 2 * key_bytes);
    Bytes keys(cached_keys * key_bytes);
    signature::draw_secret(keys);
    std::vector<signature::KeyCache::Entry> entries;
    for (View rest = keys; !rest.empty(); rest = rest.subspan(key_bytes))
      entries.push_back(
          {rest.first(key_bytes), ByteIndex::hash_of(rest.first(key_bytes)), element});
    cache.remember(entries);
  }

  [[nodiscard]] json::Members with_traffic(json::Members members) const {
    std::vector<std::string> launches;
    for (const auto& [records, lanes, latency] : tape_->launches) {
      launches.push_back(json::object({{"records", fmt::to_string(records)},
                                       {"lanes", fmt::to_string(lanes)},
                                       {"latency", json::number(latency)}}));
    }
    const Statistics& totals = engine_->counts->totals;
    members.insert(members.end(), {{"unit_seconds", json::number(measure_unit())},
                                   {"batch", fmt::to_string(options_.batch)},
                                   {"uploaded_bytes", fmt::to_string(totals.uploaded_bytes)},
                                   {"downloaded_bytes", fmt::to_string(totals.downloaded_bytes)},
                                   {"downloads", fmt::to_string(totals.downloads)},
                                   {"other_commands", fmt::to_string(tape_->other_commands)},
                                   {"waits", fmt::to_string(tape_->waits)},
                                   {"launches", json::list(launches)}});
    return members;
  }

  const HostOptions& options_;
  const pairing::Curve& curve_;
  std::shared_ptr<Tape> tape_ = std::make_shared<Tape>();
  std::shared_ptr<DeviceEngine> engine_ =
      std::make_shared<DeviceEngine>(open_instant_card(tape_), first_cuda_variant());

  [[nodiscard]] std::string first_cuda_variant() const {
    DeviceInfo card;
    for (const codegen::Variant& each : variants_on(codegen::Platform::cuda))
      card.variants.emplace_back(each.name);
    return variants_for(card, curve_.field).front();
  }
};

}  // namespace

int print_host_cost(const HostOptions& options) {
  HostCost cost(options);
  fmt::print("{}\n", json::object(options.verifies ? cost.of_verification() : cost.of_pairings()));
  return 0;
}

}  // namespace pairbatch::bench
