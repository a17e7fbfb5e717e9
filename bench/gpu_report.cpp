// The program of the GPU bundle. It runs the steps that matter most first, and rewrites its files
// after each, so a run that is cut short still tells what it found.
//
// The exit status is 0 if all was right, 1 if anything failed, and 2 if it could not run.

#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/drawn_claims.hpp"
#include "bench/gpu_steps.hpp"
#include "host/api/calibration.hpp"
#include "host/cli/output.hpp"
#include "host/devices/cpu/thread_pool.hpp"

namespace pairbatch::bench {
namespace {

using json::quote;

class Report {
 public:
  explicit Report(std::string path) : path_(std::move(path)) { save(false); }

  // Returns whether the step succeeded.
  bool add(const char* step, const GpuSubject& subject,
           const std::function<json::Members(const GpuSubject&)>& run) {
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

class Run {
 public:
  explicit Run(const GpuOptions& options) : report(options.path), options_(options) {}

  void time_verification(const GpuSubject& subject) {
    std::vector<Claim>& claims = claims_[subject.curve];
    const std::size_t cores = std::min<std::size_t>(available_cores(), 16);
    if (claims.empty())
      claims =
          draw_claims({.curve = subject.curve->name}, cores * options_.claims_on_each_core, cores);
    report.add("verification", subject,
               [&](const GpuSubject& its) { return verification(its, claims); });
  }

  void tune(const GpuSubject& subject) {
    report.add("tuning", subject, [this](const GpuSubject& its) {
      const Tuning best = measured_tuning(its.device.info, {.on_notice = cli::tell}, *its.curve,
                                          its.curve->pairings().front());
      const json::Members row = {{"description", quote(its.device.info.description)},
                                 {"curve", quote(its.curve->name)},
                                 {"engine", quote(best.variant)},
                                 {"batch", fmt::to_string(best.batch)}};
      tunings_.push_back(json::object(row));
      cli::write_text(
          options_.tuning_path,
          json::object({{"format_version", "1"}, {"tunings", json::list(tunings_, ",\n")}}) + '\n');
      return json::Members{{"best_engine", quote(best.variant)},
                           {"best_batch", fmt::to_string(best.batch)}};
    });
  }

  Report report;

 private:
  const GpuOptions& options_;
  std::map<const pairing::Curve*, std::vector<Claim>> claims_;
  std::vector<std::string> tunings_;
};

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

  std::vector<GpuSubject> subjects;
  for (const FoundDevice& device : devices) {
    for (const std::string& curve : options.curves) {
      for (const std::string& variant : variants_for(device.info, curve_named(curve).field)) {
        subjects.push_back({device, variant, &curve_named(curve)});
      }
    }
  }

  // A context runs its own self-test, so no rate or tuning is that of a wrong engine.
  Run run(options);
  Report& report = run.report;
  const auto is_headline = [](const GpuSubject& subject, std::string_view curve) {
    return subject.curve->name == curve && subject.is_default();
  };
  for (const GpuSubject& subject : subjects) {
    if (is_headline(subject, "bls12-381")) run.time_verification(subject);
  }
  for (const GpuSubject& subject : subjects) {
    if (is_headline(subject, "e2-239")) report.add("benchmark", subject, benchmark);
  }
  const auto others = std::ranges::stable_partition(subjects, [](const GpuSubject& subject) {
    const std::string& name = subject.curve->name;
    return subject.curve->has_standards || name == "e2-239" || name == "e3-97" || name == "h2-367";
  });
  for (const std::span<const GpuSubject> some :
       {std::span(subjects.begin(), others.begin()), std::span(others)}) {
    std::vector<GpuSubject> passed;
    for (const GpuSubject& subject : some) {
      if (report.add("known answers", subject, check_known_answers)) passed.push_back(subject);
    }
    for (const GpuSubject& subject : passed) {
      if (subject.is_default()) run.tune(subject);
      if (subject.curve->has_standards && !is_headline(subject, "bls12-381"))
        run.time_verification(subject);
      if (!is_headline(subject, "e2-239")) report.add("benchmark", subject, benchmark);
      if (subject.curve->has_standards && subject.is_default()) {
        report.add("proofs", subject, [&](const GpuSubject& its) {
          return proofs(its, 2 * options.claims_on_each_core);
        });
      }
    }
  }
  report.save(true);
  cli::tell(fmt::format(
      "wrote {}, with {}; to use its tunings, set PAIRBATCH_TUNING to the path of {}", options.path,
      cli::count_of(report.failures(), "failure", "failures"), options.tuning_path));
  return report.failures() == 0 ? 0 : 1;
}

}  // namespace pairbatch::bench
