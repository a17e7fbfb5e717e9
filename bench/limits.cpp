// An engine's limit on a curve: the recorded counts, times the least cost of each operation.
// It writes one JSON object, with times in seconds for each lane.

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "bench/operation_costs.hpp"
#include "host/cli/curve_option.hpp"
#include "host/encoding/json_text.hpp"
#include "host/protocols/local_runner.hpp"
#include "host/protocols/verification.hpp"
#include "host/runtime/names.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {
namespace {

struct Request {
  std::string curve;
  std::string device = "cpu";
  std::string engine;
  double seconds = 1;
  bool counts_only = false;
};

// Of one valid claim among many on distinct messages, from bytes.
program::Cost cost_of_verification(const pairing::Curve& curve) {
  constexpr std::size_t claims = 1024;
  const signature::Rules rules({.curve = curve.name});
  const signature::Runner on_cpu = local_runner(rules.toolkit);
  program::Cost total;
  const auto counting = [&](signature::Step step, const signature::Rows& records) {
    const program::Cost each = cost_of(rules.toolkit.programs(step).front());
    total.products += records.size() * each.products;
    total.reductions += records.size() * each.reductions;
    return on_cpu(step, records);
  };
  signature::KeyTable no_keys(0, 0);
  std::ignore = signature::Verification(rules, no_keys, counting)
                    .verify(ClaimSampler(rules.suite, 1).next(claims), rules);
  return {.products = total.products / claims, .reductions = total.reductions / claims};
}

std::string as_json(const program::Cost& counts) {
  return json::object({{"product", fmt::to_string(counts.products)},
                       {"reduction", fmt::to_string(counts.reductions)},
                       {"power", fmt::to_string(counts.powers)},
                       {"root", fmt::to_string(counts.roots)},
                       {"addition", fmt::to_string(counts.additions)}});
}

std::string as_json(const OperationCosts& costs) {
  return json::object({{"product", json::number(costs.product)},
                       {"reduction", json::number(costs.reduction)},
                       {"power", json::number(costs.power)},
                       {"root", json::number(costs.root)},
                       {"addition", json::number(costs.addition)}});
}

std::string report(const Request& request) {
  const pairing::Curve& curve = curve_named(cli::curve_from_option(request.curve));
  const program::Cost counts = cost_of(pairing_program(curve, pairing_named(curve, {})));
  json::Members members = {{"curve", json::quote(curve.name)}, {"counts", as_json(counts)}};
  if (request.counts_only) {
    if (curve.has_standards)
      members.emplace_back("verification_counts", as_json(cost_of_verification(curve)));
    return json::object(members);
  }
  const FoundDevice device = device_named(request.device);
  const std::string variant = variants_named(device.info, request.engine, curve).front();
  const OperationCosts costs = measure_operations(device, variant, curve, request.seconds);
  members.insert(members.end(), {{"engine", json::quote(variant)},
                                 {"costs", as_json(costs)},
                                 {"limit", json::number(costs.of(counts))},
                                 {"pairing", json::number(costs.whole_pairing)}});
  return json::object(members);
}

}  // namespace
}  // namespace pairbatch

int main(int argc, char** argv) try {
  pairbatch::Request request;
  CLI::App app("What a pairing's operations cost on one engine, and what the pairing does.");
  app.option_defaults()->always_capture_default();
  app.add_option("--curve", request.curve)->required();
  app.add_option("--device", request.device);
  app.add_option("--engine", request.engine);
  app.add_option("--seconds", request.seconds)->check(CLI::Range(0.0, 3600.0));
  app.add_flag("--counts", request.counts_only, "Time nothing, and count a verification too");
  CLI11_PARSE(app, argc, argv);
  fmt::print("{}\n", pairbatch::report(request));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "pairbatch-limits: %s\n", error.what());
  return 2;
}
