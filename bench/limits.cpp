// An engine's limit on a curve: the traced counts, times the least cost of each operation.
// It writes one JSON object, with times in seconds for each lane.

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "bench/benchmarks.hpp"
#include "bench/operation_costs.hpp"
#include "host/cli/curve_option.hpp"
#include "host/encoding/json_text.hpp"
#include "host/runtime/names.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch::bench {
namespace {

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

std::string limit_as_json(const LimitOptions& options) {
  const pairing::Curve& curve = curve_named(cli::curve_from_option(options.curve));
  const program::Cost counts = cost_of(pairing_program(curve, pairing_named(curve, {})));
  json::Members members = {{"curve", json::quote(curve.name)}, {"counts", as_json(counts)}};
  if (options.counts_only) return json::object(members);
  const FoundDevice device = device_named(options.device);
  const std::string variant = variants_named(device.info, options.engine, curve).front();
  const OperationCosts costs = measure_operations(device, variant, curve, options.seconds);
  members.insert(members.end(), {{"engine", json::quote(variant)},
                                 {"costs", as_json(costs)},
                                 {"limit", json::number(costs.of(counts))},
                                 {"pairing", json::number(costs.whole_pairing)}});
  return json::object(members);
}

}  // namespace

int print_limit(const LimitOptions& options) {
  fmt::print("{}\n", limit_as_json(options));
  return 0;
}

}  // namespace pairbatch::bench
