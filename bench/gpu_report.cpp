// The program of the GPU bundle: the two headline rates, then every known answer on every GPU
// engine, and then the other rates.
//
// The report is rewritten after every step, so a run that is cut short still tells what it found.
// The exit status is 0 if all was right, 1 if anything failed, and 2 if it could not run.

#include <algorithm>
#include <chrono>
#include <future>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/resident_launch.hpp"
#include "host/cli/measurement.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/output.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "host/encoding/json_text.hpp"
#include "host/runtime/known_answers.hpp"
#include "host/runtime/pairing_plans.hpp"

namespace pairbatch::bench {
namespace {

using json::quote;

constexpr double seconds_in_a_benchmark = 1.5;

struct Subject {
  FoundDevice device;
  std::string variant;
  const pairing::Curve* curve;

  // The figures that matter most, which a run that is cut short must still have.
  [[nodiscard]] bool is_headline(std::string_view step) const {
    return curve->name == (step == "verification" ? "bls12-381" : "e2-239") &&
           variant == variants_for(device.info, curve->field).front();
  }

  [[nodiscard]] Context open() const {
    return Context({.devices = {device.info.name}, .engine = variant, .on_notice = cli::tell});
  }
};

// Through the path that sorts by shape on the card.
std::vector<std::uint8_t> pair_on_card(Context& context, const Subject& subject,
                                       pairing::Pairing pairing,
                                       const std::vector<std::uint8_t>& records) {
  const std::size_t count = records.size() / subject.curve->record_bytes();
  const auto device = subject.device.open({});
  const auto in = device->allocate(records.size(), Memory::mirrored);
  const auto out = device->allocate(count * subject.curve->result_bytes(), Memory::mirrored);
  const auto queue = device->make_queue();
  std::ranges::copy(records, in->host().begin());
  queue->upload(*in, records.size());
  queue->wait();
  context.pair_on_card(subject.curve->name, name_of(pairing), subject.device.info.name,
                       in->address(), out->address(), count);
  queue->download(*out, out->host().size());
  queue->wait();
  return {out->host().begin(), out->host().end()};
}

json::Members check_known_answers(const Subject& subject) {
  const pairing::Curve& curve = *subject.curve;
  Context context = subject.open();
  std::size_t matched = 0;
  for (const pairing::Pairing pairing : curve.pairings()) {
    const std::vector<KnownAnswer> answers = known_answers(curve, pairing);
    const auto [note, records, expected] = joined(answers);
    matched += answers.size();
    const bool is_cuda = subject.device.info.name.starts_with("cuda");
    if (context.pair(curve.name, name_of(pairing), records) != expected ||
        (is_cuda && pair_on_card(context, subject, pairing, records) != expected)) {
      throw Error(ErrorCode::wrong_result, fmt::format("{} is wrong", name_of(pairing)));
    }
  }
  return {{"matched", fmt::to_string(matched)}};
}

double resident_rate(const Subject& subject) {
  using Clock = std::chrono::steady_clock;
  ResidentLaunch launch(subject.device, subject.variant, *subject.curve,
                        pairing_handle(*subject.curve, usual_method(*subject.curve), {})->program);
  Clock::duration best = Clock::duration::max();
  for (int round = 0; round < 5; ++round) {
    const Clock::time_point start = Clock::now();
    launch.run();
    best = std::min(best, Clock::now() - start);
  }
  return static_cast<double>(launch.count()) / std::chrono::duration<double>(best).count();
}

json::Members benchmark(const Subject& subject) {
  const double resident = resident_rate(subject);
  Context context = subject.open();
  return {{"resident_pairings_per_second", fmt::format("{:.6g}", resident)},
          {"from_host", as_json(cli::measure(context, subject.curve->name, {}, "dd",
                                             seconds_in_a_benchmark, false))}};
}

// Each core signs a share, as a card needs many more claims than one could soon make.
std::vector<Claim> draw_claims(const Suite& suite, std::size_t on_each_core) {
  std::vector<std::future<std::vector<Claim>>> shares;
  for (std::size_t seed = 0; seed < std::min<std::size_t>(available_cores(), 16); ++seed) {
    shares.push_back(std::async(std::launch::async,
                                [=] { return ClaimSampler(suite, seed).next(on_each_core); }));
  }
  std::vector<Claim> claims;
  for (auto& share : shares) std::ranges::move(share.get(), std::back_inserter(claims));
  return claims;
}

std::string stages_between(Statistics before, const Statistics& after) {
  json::Members stages;
  for (const auto& [name, total] : after.stages) {
    const StageStatistics& earlier = before.stages[name];
    if (total.calls == earlier.calls) continue;
    stages.emplace_back(name,
                        json::object({{"calls", fmt::to_string(total.calls - earlier.calls)},
                                      {"records", fmt::to_string(total.records - earlier.records)},
                                      {"seconds", json::number(total.seconds - earlier.seconds)}}));
  }
  return json::object(stages);
}

// The first run has a bad claim to find, and also prepares the stages.
json::Members verification(const Subject& subject, std::size_t claims_on_each_core) {
  const Suite suite = {.curve = subject.curve->name};
  std::vector<Claim> claims = draw_claims(suite, claims_on_each_core);
  Context context = subject.open();
  Verifier verifier(context, suite, 0);
  std::chrono::duration<double> took{};
  Statistics before;
  for (const Verdict last : {Verdict::mismatch, Verdict::valid}) {
    before = context.statistics();
    claims.back().messages[0][0] ^= 1;
    std::vector<Verdict> expected(claims.size(), Verdict::valid);
    expected.back() = last;
    const auto start = std::chrono::steady_clock::now();
    if (verifier.verify(claims) != expected)
      throw Error(ErrorCode::wrong_result, "a verdict is wrong");
    took = std::chrono::steady_clock::now() - start;
  }
  const double rate = static_cast<double>(claims.size()) / took.count();
  return {{"claims", fmt::to_string(claims.size())},
          {"verifications_per_second", fmt::format("{:.6g}", rate)},
          {"stages", stages_between(before, context.statistics())}};
}

class Report {
 public:
  explicit Report(std::string path) : path_(std::move(path)) { save(false); }

  // Returns whether the step succeeded.
  bool add(const char* step, const Subject& subject,
           const std::function<json::Members(const Subject&)>& run) {
    json::Members entry = {{"step", quote(step)},
                           {"device", quote(subject.device.info.name)},
                           {"description", quote(subject.device.info.description)},
                           {"engine", quote(subject.variant)},
                           {"curve", quote(subject.curve->name)}};
    std::string failure;
    const auto start = std::chrono::steady_clock::now();
    try {
      for (auto& member : run(subject)) entry.push_back(std::move(member));
    } catch (const Error& error) {
      failure = error.what();
      entry.emplace_back("error", quote(failure));
      ++failures_;
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    entry.emplace_back("seconds", json::number(took.count()));
    cli::tell(fmt::format("{}, {} on {}, {}: {}", step, subject.variant, subject.device.info.name,
                          subject.curve->name, failure.empty() ? "ok" : failure));
    entries_.push_back(json::object(entry));
    save(false);
    return failure.empty();
  }

  void save(bool complete) const {
    cli::write_text(path_, json::object({{"format_version", "1"},
                                         {"pairbatch", quote(version())},
                                         {"complete", fmt::to_string(complete)},
                                         {"failures", fmt::to_string(failures_)},
                                         {"steps", json::list(entries_, ",\n")}}) +
                               '\n');
  }

  [[nodiscard]] std::size_t failures() const { return failures_; }

 private:
  std::string path_;
  std::vector<std::string> entries_;
  std::size_t failures_ = 0;
};

std::vector<FoundDevice> first_gpus() {
  std::vector<FoundDevice> gpus;
  for (const char* kind : {"cuda", "opencl"}) {
    const std::vector<FoundDevice> found = devices_of_kind(kind);
    const auto is_gpu = [](const FoundDevice& each) { return each.info.is_gpu; };
    if (const auto gpu = std::ranges::find_if(found, is_gpu); gpu != found.end()) {
      gpus.push_back(*gpu);
    } else {
      const DeviceInfo& first = found.front().info;
      cli::tell(fmt::format("no {} GPU: {}", kind, first.available ? "only CPUs" : first.reason));
    }
  }
  return gpus;
}

}  // namespace

int report_on_gpus(GpuOptions options) {
  std::vector<FoundDevice> devices =
      options.devices.empty() ? first_gpus() : std::vector<FoundDevice>();
  for (const std::string& name : options.devices) devices.push_back(device_named(name));
  if (devices.empty()) throw std::runtime_error("there is no GPU to report on");
  if (options.curves.empty()) {
    for (const pairing::Curve& curve : pairing::named_curves())
      options.curves.push_back(curve.name);
  }

  std::vector<Subject> subjects;
  for (const FoundDevice& device : devices) {
    for (const std::string& curve : options.curves) {
      for (const std::string& variant : variants_for(device.info, curve_named(curve).field)) {
        subjects.push_back({device, variant, &curve_named(curve)});
      }
    }
  }

  // A context runs its own self-test, so no rate is that of a wrong engine.
  Report report(options.path);
  const auto time = [&](const std::vector<Subject>& some, bool headlines) {
    for (const Subject& subject : some) {
      if (!subject.curve->has_standards || subject.is_headline("verification") != headlines)
        continue;
      report.add("verification", subject, [&](const Subject& its) {
        return verification(its, options.claims_on_each_core);
      });
    }
    for (const Subject& subject : some) {
      if (subject.is_headline("benchmark") == headlines)
        report.add("benchmark", subject, benchmark);
    }
  };
  time(subjects, /*headlines=*/true);
  std::vector<Subject> passed;
  for (const Subject& subject : subjects) {
    if (report.add("known answers", subject, check_known_answers)) passed.push_back(subject);
  }
  time(passed, /*headlines=*/false);
  report.save(true);
  cli::tell(fmt::format("wrote {}, with {}", options.path,
                        cli::count_of(report.failures(), "failure", "failures")));
  return report.failures() == 0 ? 0 : 1;
}

}  // namespace pairbatch::bench
