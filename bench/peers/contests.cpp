// pairbatch beside blst and mcl, on one thread. The contestants take turns, so that all meet the
// same noise, and each keeps its best round. It reports, and judges no time.

#include <algorithm>
#include <functional>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "bench/benchmarks.hpp"
#include "bench/peers/blst_batch.hpp"
#include "bench/peers/mcl_pairings.hpp"
#include "host/cli/verify_measurement.hpp"
#include "host/encoding/json_text.hpp"
#include "host/support/require.hpp"

namespace pairbatch::bench {
namespace {

struct Contestant {
  std::string name;
  std::function<void()> run;
  double best_seconds = std::numeric_limits<double>::infinity();
};

// The first contestant is the one that the others are compared with.
struct Contest {
  std::string title;
  std::vector<Contestant> contestants;
};

Wheel wheel_of(const char* module) {
  if (const std::optional<Wheel> wheel = Wheel::find(module)) return *wheel;
  throw std::runtime_error(fmt::format("{} is missing; {}", module, Wheel::how_to_install));
}

Contestant ours(const char* name, Context& context, const cli::Workload& workload) {
  return {name, [round = std::make_shared<cli::VerifyRound>(context, workload)] { round->run(); }};
}

// A peer that would accept anything is no peer, so it must first refuse a bad batch.
Contestant theirs(const char* name, const blst::Library& library, const cli::Workload& workload,
                  bool (BlstBatch::*method)() const) {
  const cli::Workload spoilt{.claims = 8, .messages = workload.messages, .bad = 1};
  require(!(BlstBatch(library, spoilt.draw()).*method)(), "blst accepted a bad signature");
  return {name, [batch = BlstBatch(library, workload.draw()), method] {
            require((batch.*method)(), "blst refused our signatures");
          }};
}

Contest pairings_on_bn254(Context& context, std::size_t count) {
  const Bytes records = Sampler("bn254", 1).next(count);
  const auto mcl = std::make_shared<MclPairings>(wheel_of(MclPairings::module), records);
  const auto pair = [&context, records, width = curve("bn254").result_bytes] {
    const Bytes results = context.pair("bn254", "opt-ate", records);
    for (std::size_t offset = 0; offset < results.size(); offset += width) {
      require(static_cast<Status>(results[offset]) == Status::ok, "a sampled record was refused");
    }
  };
  const auto test_and_pair = [mcl] {
    require(mcl->test_subgroups(), "mcl finds that one of our points is not of order r");
    mcl->pair();
  };
  return {"bn254, opt-ate pairings",
          {{"mcl", [mcl] { mcl->pair(); }},
           {"mcl, with subgroup tests", test_and_pair},
           {"pairbatch, with subgroup tests", pair}}};
}

void print(const Contest& contest, std::size_t batch) {
  fmt::print("\n{:<48}{:>9}{:>10}{:>8}{:>8}\n", contest.title, "us each", "a second", "rate",
             "time");
  const double baseline = contest.contestants.front().best_seconds;
  for (const Contestant& each : contest.contestants) {
    const double seconds = each.best_seconds / static_cast<double>(batch);
    fmt::print("  {:<46}{:9.1f}{:10.0f}{:7.2f}x{:7.2f}x\n", each.name, 1e6 * seconds, 1 / seconds,
               baseline / each.best_seconds, each.best_seconds / baseline);
  }
}

void print_json(const Contest& contest, std::size_t batch) {
  for (const Contestant& each : contest.contestants) {
    fmt::print("{}\n", json::object({{"work", json::quote(contest.title)},
                                     {"by", json::quote(each.name)},
                                     {"per_second", json::number(static_cast<double>(batch) /
                                                                 each.best_seconds)}}));
  }
}

}  // namespace

int race_peers(const PeerOptions& options) {
  const blst::Library library{wheel_of(blst::module)};
  Context context(options.context);
  const Placement placement = context.prepare("bls12-381").front();
  if (!options.json) {
    fmt::print("{}, {}, one thread, batches of {}, best of {}\n", placement.description,
               placement.engine, options.batch, options.rounds);
  }

  const std::size_t count = options.batch;
  const cli::Workload distinct{.claims = count};
  const cli::Workload one_message{.claims = count, .messages = 1, .loaded_keys = true};
  std::vector<Contest> contests = {
      {"bls12-381, distinct messages, from bytes",
       {theirs("blst, its batch interface", library, distinct, &BlstBatch::stock),
        theirs("blst, tuned", library, distinct, &BlstBatch::tuned),
        ours("pairbatch", context, distinct)}},
      {"bls12-381, one message, validated keys",
       {theirs("blst, tuned", library, one_message, &BlstBatch::on_one_message),
        ours("pairbatch", context, one_message)}},
      {"bls12-381, distinct messages, some bad",
       {ours("pairbatch, none bad", context, distinct),
        ours("pairbatch, one bad", context, {.claims = count, .bad = 1}),
        ours("pairbatch, all bad", context, {.claims = count, .bad = count})}},
      pairings_on_bn254(context, count)};

  for (int round = 0; round < options.rounds; ++round) {
    for (Contest& contest : contests) {
      for (Contestant& each : contest.contestants) {
        each.best_seconds = std::min(each.best_seconds, cli::time_calls(count, 0, each.run).best());
      }
    }
  }
  for (const Contest& contest : contests) (options.json ? print_json : print)(contest, count);
  return 0;
}

}  // namespace pairbatch::bench
