#include <algorithm>
#include <chrono>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/output.hpp"
#include "host/cli/placements.hpp"
#include "host/cli/shapes.hpp"
#include "host/encoding/json_text.hpp"
#include "host/workers/reference_worker.hpp"

namespace pairbatch::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The times of repeated calls with the same number of records, shortest first.
struct Timings {
  std::size_t records = 0;
  std::vector<double> seconds;

  [[nodiscard]] double best() const { return seconds.front(); }
  [[nodiscard]] double median() const { return seconds[seconds.size() / 2]; }
  [[nodiscard]] double rate(double time) const { return static_cast<double>(records) / time; }
};

struct Report {
  CurveInfo curve;
  std::string pairing;
  std::vector<Placement> placements;
  Timings stream;  // several launches for each device, overlapped
  Timings launch;  // one launch for each device
  Timings single;  // one record
  std::uint64_t checked = 0;
  double unit = 0;  // 0 if not measured

  [[nodiscard]] double rate() const { return stream.rate(stream.best()); }
};

// Times the public API from host memory to host memory, on random points.
class Bench {
 public:
  explicit Bench(const Arguments& arguments) : arguments_(arguments), context_(arguments.options) {
    report_.curve = curve(arguments.curve);
    report_.pairing = arguments.pairing.empty() ? report_.curve.pairings.front() : arguments.pairing;
    report_.placements = context_.prepare(report_.curve.name, report_.pairing);
  }

  Report run() && {
    const std::size_t round = one_launch_each(report_.placements);
    // A GPU needs a run of launches to fill its pipeline. The CPU has no copies to hide, and
    // shorter calls are more likely to miss the noise of other programs.
    const bool has_copies = std::ranges::any_of(
        report_.placements, [](const Placement& placement) { return placement.threads == 0; });
    const std::size_t launches = has_copies ? std::clamp<std::size_t>((2 << 20) / round, 1, 8) : 1;
    make_records(launches * round);

    sample_unit();
    time(launches * round, 0);  // allocates the buffers, and wakes the device
    report_.stream = time(launches * round, 0.8 * arguments_.seconds);
    sample_unit();
    report_.launch = launches == 1 ? report_.stream : time(round, 0.1 * arguments_.seconds);
    report_.single = time(1, 0.1 * arguments_.seconds);
    sample_unit();
    report_.checked = context_.statistics().checked;
    return std::move(report_);
  }

 private:
  // The time of a pairing does not depend on its points, so a long batch repeats a sample.
  void make_records(std::size_t count) {
    const CurveInfo& info = report_.curve;
    const auto drawn = Sampler(info.name, 1).next(std::min<std::size_t>(count, 16384));
    while (records_.size() < count * info.record_bytes) {
      records_.insert(records_.end(), drawn.begin(), drawn.end());
    }
    results_.resize(count * info.result_bytes);
  }

  Timings time(std::size_t count, double budget) {
    const CurveInfo& info = report_.curve;
    Timings timings{count};
    const Clock::time_point first = Clock::now();
    do {
      const Clock::time_point start = Clock::now();
      context_.pair(info.name, report_.pairing, std::span(records_).first(count * info.record_bytes),
                    std::span(results_).first(count * info.result_bytes));
      timings.seconds.push_back(seconds_since(start));
    } while (seconds_since(first) < budget);
    std::sort(timings.seconds.begin(), timings.seconds.end());
    return timings;
  }

  void sample_unit() {
    if (!arguments_.unit) return;
    const double unit = measure_unit();
    if (report_.unit == 0 || unit < report_.unit) report_.unit = unit;
  }

  const Arguments& arguments_;
  Context context_;
  Report report_;
  std::vector<std::uint8_t> records_;
  std::vector<std::uint8_t> results_;
};

std::string as_json(const Report& report) {
  using json::quote;
  const auto number = [](double value) { return fmt::format("{:.6g}", value); };
  std::vector<std::string> devices;
  for (const Placement& placement : report.placements) {
    devices.push_back(json::object({{"device", quote(placement.device)},
                                    {"description", quote(placement.description)},
                                    {"engine", quote(placement.engine)},
                                    {"lanes", fmt::to_string(placement.lanes)},
                                    {"batch", fmt::to_string(placement.batch)},
                                    {"threads", fmt::to_string(placement.threads)}}));
  }
  json::Members members = {
      {"format_version", "1"},
      {"pairbatch", quote(version())},
      {"kind", quote("measured")},
      {"curve", quote(report.curve.name)},
      {"security", quote(report.curve.security)},
      {"pairing", quote(report.pairing)},
      {"shape", quote("dd")},
      {"devices", json::list(devices)},
      {"pairings_per_second", number(report.rate())},
      {"median_pairings_per_second", number(report.stream.rate(report.stream.median()))},
      {"rounds", fmt::to_string(report.stream.seconds.size())},
      {"records_per_round", fmt::to_string(report.stream.records)},
      {"launch_latency_seconds", number(report.launch.median())},
      {"single_latency_seconds", number(report.single.median())},
      {"checked", fmt::to_string(report.checked)}};
  if (report.unit > 0) {
    members.emplace_back("unit_seconds", number(report.unit));
    members.emplace_back("units_per_pairing", number(1 / report.rate() / report.unit));
  }
  return json::object(members) + '\n';
}

std::string duration(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.3g} ns", seconds * 1e9);
  if (seconds < 1e-3) return fmt::format("{:.3g} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} s", seconds);
}

std::string as_text(const Report& report) {
  const auto whole = [](double value) {
    return value < 100 ? fmt::format("{:.1f}", value) : with_commas(static_cast<std::uint64_t>(value));
  };
  std::string text = fmt::format(
      "{} on {} (security: {}), {}\n"
      "throughput  {} pairings a second, {} each (best of {}; median {})\n"
      "latency     {} for a launch of {}, {} for one pairing\n",
      report.pairing, report.curve.name, report.curve.security, summarise(report.placements),
      whole(report.rate()), duration(1 / report.rate()),
      count_of(report.stream.seconds.size(), "round", "rounds"),
      whole(report.stream.rate(report.stream.median())), duration(report.launch.median()),
      with_commas(report.launch.records), duration(report.single.median()));
  if (report.unit > 0) {
    text += fmt::format("in units    {}u a pairing, with u = {}\n",
                        whole(1 / report.rate() / report.unit), duration(report.unit));
  }
  if (report.checked > 0) {
    text += fmt::format("checked     {} by the reference, whose time is included\n",
                        count_of(report.checked, "result", "results"));
  }
  return text;
}

}  // namespace

ExitStatus bench(const Arguments& arguments) {
  if (!(arguments.seconds >= 0 && arguments.seconds <= 3600)) {
    throw std::invalid_argument("--seconds must be from 0 to 3600");
  }
  require_possible_shape(arguments);
  Output output(arguments.output);
  const Report report = Bench(arguments).run();
  output.write(arguments.json ? as_json(report) : as_text(report));
  output.finish();
  return all_computed;
}

}  // namespace pairbatch::cli
