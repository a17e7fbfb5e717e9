#include "host/cli/verify_measurement.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "host/cli/doubts.hpp"
#include "host/cli/placements.hpp"
#include "host/encoding/json_text.hpp"

namespace pairbatch::cli {

// A bad claim has the next one's signature, which is well formed and so costs the most to refuse.
std::vector<Claim> Workload::draw() const {
  std::vector<Claim> drawn = ClaimSampler(suite, 1, messages).next(claims + 1);
  for (std::size_t i = 0; i < claims; ++i) {
    if (is_bad(i)) drawn[i].signature = drawn[i + 1].signature;
  }
  drawn.pop_back();
  return drawn;
}

VerifyRound::VerifyRound(Context& context, const Workload& workload)
    : verifier_(context, workload.suite, /*cached_keys=*/0), claims_(workload.draw()) {
  std::vector<Bytes> keys;
  for (std::size_t i = 0; i < claims_.size(); ++i) {
    expected_.push_back(workload.is_bad(i) ? Verdict::mismatch : Verdict::valid);
    if (workload.loaded_keys)
      keys.push_back(std::get<Bytes>(std::exchange(claims_[i].keys.front(), i)));
  }
  verifier_.load_keys(keys);
}

void VerifyRound::run() {
  if (verifier_.verify(claims_) != expected_) {
    throw Error(ErrorCode::wrong_result, "a verdict was wrong, so there is no rate to report");
  }
}

VerifyMeasurement measure(const Options& options, const Workload& workload, double seconds) {
  Context context(options);
  const std::string& name = workload.suite.curve;
  VerifyMeasurement report{workload, curve(name).security, context.prepare(name)};
  report.workload.suite = with_tags(workload.suite);
  for (const Placement& placement : report.placements) {
    if (placement.timing == Timing::measured) continue;
    throw std::invalid_argument(fmt::format("{} is {}, so it cannot time verification",
                                            placement.device, name_of(placement.timing)));
  }
  VerifyRound round(context, workload);
  round.run();  // loads the kernels
  report.rounds = time_calls(workload.claims, seconds, [&] { round.run(); });
  require_no_doubts(context);
  report.check_rate = options.check_rate;
  return report;
}

std::string as_json(const VerifyMeasurement& report) {
  using json::number;
  using json::quote;
  const Workload& workload = report.workload;
  const Timings& rounds = report.rounds;
  std::vector<std::string> devices;
  devices.reserve(report.placements.size());
  for (const Placement& placement : report.placements) {
    devices.push_back(json::object(members_of(placement)));
  }
  return json::object({{"format_version", "1"},
                       {"pairbatch", quote(version())},
                       {"kind", quote(name_of(Timing::measured))},
                       {"curve", quote(workload.suite.curve)},
                       {"security", quote(report.security)},
                       {"scheme", quote(workload.suite.scheme)},
                       {"keys_in", quote(workload.suite.keys_in)},
                       {"messages", fmt::to_string(workload.distinct_messages())},
                       {"bad", fmt::to_string(workload.bad)},
                       {"loaded_keys", fmt::to_string(workload.loaded_keys)},
                       {"devices", json::list(devices)},
                       {"verifications_per_second", number(rounds.rate(rounds.best()))},
                       {"median_verifications_per_second", number(rounds.rate(rounds.median()))},
                       {"rounds", fmt::to_string(rounds.seconds.size())},
                       {"records_per_round", fmt::to_string(rounds.records)},
                       {"check_rate", number(report.check_rate)}});
}

}  // namespace pairbatch::cli
