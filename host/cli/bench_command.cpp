#include <stdexcept>

#include <fmt/format.h>

#include "host/cli/commands.hpp"
#include "host/cli/measurement.hpp"
#include "host/cli/output.hpp"
#include "host/cli/placements.hpp"

namespace pairbatch::cli {
namespace {

std::string duration(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.3g} ns", seconds * 1e9);
  if (seconds < 1e-3) return fmt::format("{:.3g} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} s", seconds);
}

std::string as_text(const Measurement& report) {
  const auto whole = [](double value) {
    return value < 100 ? fmt::format("{:.1f}", value)
                       : with_commas(static_cast<std::uint64_t>(value));
  };
  std::string text =
      fmt::format("{} on {} (security: {}), shape {}, {}\n", report.pairing, report.curve.name,
                  report.curve.security, report.shape, summarise(report.placements));
  if (report.timing() == Timing::simulated) {
    return text +
           fmt::format("simulated   {} cycles a pairing; `make fpga-report` finds the clock\n",
                       whole(report.cycles));
  }
  if (report.timing() == Timing::emulated) {
    return text + fmt::format(
                      "emulated    {} of this CPU's time a pairing, which says nothing "
                      "of an FPGA's\n",
                      duration(1 / report.rate()));
  }
  text += fmt::format(
      "throughput  {} pairings a second, {} each (best of {}; median {})\n"
      "latency     {} for a launch of {}, {} for one pairing\n",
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
  Output output(arguments.output);
  Context context(arguments.options);
  const Measurement report = measure(context, arguments.curve, arguments.pairing, arguments.shape,
                                     arguments.seconds, arguments.unit);
  output.write(arguments.json ? as_json(report) + '\n' : as_text(report));
  output.finish();
  return all_computed;
}

}  // namespace pairbatch::cli
