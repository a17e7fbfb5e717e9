// The command line's syntax.

#include <algorithm>
#include <charconv>
#include <csignal>
#include <exception>
#include <map>

#include <CLI/CLI.hpp>
#include <pairbatch/catalogue.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/messages.hpp"

namespace pairbatch::cli {
namespace {

// CLI11 alone would read 010 as octal, and wrap -1 round to a huge count.
CLI::Validator whole_number() {
  const auto normalise = [](std::string& text) -> std::string {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
      return "\"" + text + "\" is not a whole number below 2^64, in plain digits";
    }
    text = std::to_string(number);
    return "";
  };
  return {normalise, ""};
}

void add_curve(CLI::App& command, Arguments& arguments) {
  command.add_option("--curve", arguments.curve, "A name from `pairbatch curves`")->required();
}

void add_shape(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--shape", arguments.shape,
                  "Of p and q: d is a point, and g a general divisor in genus 2 (default: dd)")
      ->check(CLI::IsMember({"dd", "dg", "gd", "gg", "mixed"}));
}

void add_format(CLI::App& command, Arguments& arguments) {
  command.add_option("--format", arguments.format, "Of records and results (default: jsonl)")
      ->check(CLI::IsMember({"jsonl", "raw"}));
}

void add_json(CLI::App& command, Arguments& arguments) {
  command.add_flag("--json", arguments.json, "Write JSON");
}

void add_computing(CLI::App& command, Arguments& arguments) {
  Options& options = arguments.options;
  command.add_option("--pairing", arguments.pairing, "Default: the curve's first");
  command
      .add_option("--device", options.devices,
                  "auto (default), cpu, cuda[:N], opencl[:N], fpga[:N], fpga-emu, fpga-sim or "
                  "reference; may be repeated")
      ->allow_extra_args(false)
      ->delimiter(',');
  command.add_option("--image", options.fpga_image, "The compiled kernel, for fpga or fpga-emu");
  command.add_option("--engine", options.engine, "A name from `pairbatch devices`");
  command.add_option("--threads", options.threads, "CPU threads (default: one for each core)")
      ->transform(whole_number());
  command
      .add_option("--batch", options.batch, "Records in a launch (default: the device's choice)")
      ->transform(whole_number());
  command
      .add_option("--check", options.check_rate,
                  "Share of results, from 0 to 1, that the reference recomputes (default: 0)")
      ->check(CLI::Number.description(""));
}

int run(int argc, char** argv) {
  CLI::App app("Batches of cryptographic pairings on CPUs, GPUs and FPGAs.", "pairbatch");
  app.footer("The curves here are broken for security. Use them to measure, not to protect.");
  app.set_version_flag("--version", "pairbatch " + std::string(version()));
  app.require_subcommand(0, 1);
  Arguments arguments;
  arguments.options.on_notice = tell;
  std::map<const CLI::App*, ExitStatus (*)(const Arguments&)> actions;
  const auto add = [&](const char* name, const char* purpose, auto action) -> CLI::App& {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("-o,--output", arguments.output, "Default: standard output");
    actions[command] = action;
    return *command;
  };

  add_json(add("devices", "List devices and engines, and why any is missing", list_devices),
           arguments);
  add_json(add("curves", "List curves, their pairings and their security", list_curves), arguments);

  CLI::App& sampling = add("sample", "Write random records", sample);
  add_curve(sampling, arguments);
  sampling.add_option("--count", arguments.count, "How many")
      ->required()
      ->transform(whole_number());
  sampling.add_option("--seed", arguments.seed, "The same seed gives the same records")
      ->transform(whole_number());
  add_shape(sampling, arguments);
  add_format(sampling, arguments);

  CLI::App& pairing = add("pair", "Compute the pairing of each record", pair);
  add_curve(pairing, arguments);
  add_computing(pairing, arguments);
  add_format(pairing, arguments);
  pairing.add_flag("-v,--verbose", arguments.verbose, "End with a summary of the run");
  pairing.add_option("file", arguments.input, "Default: standard input");

  CLI::App& benchmark = add("bench", "Measure throughput and latency", bench);
  add_curve(benchmark, arguments);
  add_computing(benchmark, arguments);
  add_shape(benchmark, arguments);
  benchmark.add_option("--seconds", arguments.seconds, "How long to measure (default: 2)");
  benchmark.add_flag("--unit", arguments.unit,
                     "Also give the time in the unit u; needs the reference");
  add_json(benchmark, arguments);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    tell(std::string(error.what()) + "; see --help");
    return could_not_run;
  }
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return could_not_run;
  }
  return actions.at(app.get_subcommands().front())(arguments);
}

}  // namespace
}  // namespace pairbatch::cli

int main(int argc, char** argv) try {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is then a failed write, with its exit status
  return pairbatch::cli::run(argc, argv);
} catch (const std::bad_alloc&) {
  pairbatch::cli::tell("out of memory; try a smaller --batch");
  return pairbatch::cli::could_not_run;
} catch (const std::exception& error) {
  pairbatch::cli::tell(error.what());
  return pairbatch::cli::could_not_run;
}
