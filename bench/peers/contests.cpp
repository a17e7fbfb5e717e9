// pairbatch beside blst and mcl, on one thread. The contestants take turns, so that all meet the
// same noise, and each keeps its best round. It reports, and judges no time.

#include <algorithm>
#include <functional>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "bench/benchmarks.hpp"
#include "bench/peers/expert_blst.hpp"
#include "bench/peers/mcl_pairings.hpp"
#include "host/cli/timings.hpp"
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
  std::size_t items;  // in one call
  std::vector<Contestant> contestants;
};

Wheel wheel_of(const char* module) {
  if (const std::optional<Wheel> wheel = Wheel::find(module)) return *wheel;
  throw std::runtime_error(fmt::format("{} is missing; {}", module, Wheel::how_to_install));
}

Contestant checked(const char* name, std::function<bool()> round) {
  return {name, [round = std::move(round)] { require(round(), "blst refused what we made"); }};
}

Contest beside_blst(Context& context, const blst::Library& library, const cli::Workload& load) {
  const std::vector<Claim> claims = load.draw();
  Contest contest = {fmt::format("bls12-381, {}", load.name),
                     load.items(),
                     {checked("expert blst", expert_round(library, load, claims)),
                      {"pairbatch", round_of(context, load, claims)}}};
  if (load.work != cli::Workload::Work::verify) return contest;

  // A peer that would accept anything is no peer, so it must refuse a bad batch.
  cli::Workload spoilt = load;
  spoilt.bad = 1;
  spoilt.keys = std::min<std::size_t>(load.keys, 512);
  const std::vector<Claim> with_a_bad_one = spoilt.draw();
  require(!expert_round(library, spoilt, with_a_bad_one)(), "blst accepted a bad signature");
  if (load.claims >= 64)
    contest.contestants.push_back(
        {"pairbatch, one bad", round_of(context, spoilt, with_a_bad_one)});
  return contest;
}

Contestant pairing(Context& context, const std::string& name, const Bytes& records) {
  return {"pairbatch, with subgroup tests",
          [&context, name, records, width = curve(name).result_bytes] {
            const Bytes results = context.pair(name, "opt-ate", records);
            for (std::size_t offset = 0; offset < results.size(); offset += width) {
              require(static_cast<Status>(results[offset]) == Status::ok,
                      "a sampled record was refused");
            }
          }};
}

Contest one_pairing_beside_blst(Context& context, const blst::Library& library) {
  return {"bls12-381, one pairing",
          1,
          {checked("blst", one_pairing(library)),
           pairing(context, "bls12-381", Sampler("bls12-381", 1).next(1))}};
}

Contest pairings_on_bn254(Context& context) {
  constexpr std::size_t count = 1024;
  const Bytes records = Sampler("bn254", 1).next(count);
  const auto mcl = std::make_shared<MclPairings>(wheel_of(MclPairings::module), records);
  const auto test_and_pair = [mcl] {
    require(mcl->test_subgroups(), "mcl finds that one of our points is not of order r");
    mcl->pair();
  };
  return {"bn254, opt-ate pairings",
          count,
          {{"mcl", [mcl] { mcl->pair(); }},
           {"mcl, with subgroup tests", test_and_pair},
           pairing(context, "bn254", records)}};
}

void print(const Contest& contest) {
  fmt::print("\n{:<36}{:>12}{:>12}{:>8}\n", contest.title, "ms a call", "a second", "share");
  const double baseline = contest.contestants.front().best_seconds;
  for (const Contestant& each : contest.contestants) {
    fmt::print("  {:<34}{:12.3f}{:12.0f}{:8.2f}\n", each.name, 1e3 * each.best_seconds,
               static_cast<double>(contest.items) / each.best_seconds,
               each.best_seconds / baseline);
  }
}

void print_json(const Contest& contest) {
  for (const Contestant& each : contest.contestants) {
    fmt::print("{}\n",
               json::object({{"work", json::quote(contest.title)},
                             {"by", json::quote(each.name)},
                             {"per_second", json::number(static_cast<double>(contest.items) /
                                                         each.best_seconds)}}));
  }
}

}  // namespace

int race_peers(const PeerOptions& options) {
  constexpr double seconds_in_a_turn = 0.03;
  const blst::Library library{wheel_of(blst::module)};
  Context context(options.context);
  const Placement placement = context.prepare("bls12-381").front();
  if (!options.json) {
    fmt::print("{}, {}, one thread, best of {} turns\n", placement.description, placement.engine,
               options.rounds);
  }
  std::vector<std::string> names = options.loads;
  if (names.empty()) {
    names = cli::names_of_loads();
    names.insert(names.end(), {"pairing", "bn254"});
  }
  std::vector<Contest> contests;
  contests.reserve(names.size());
  for (const std::string& name : names) {
    contests.push_back(name == "pairing" ? one_pairing_beside_blst(context, library)
                       : name == "bn254" ? pairings_on_bn254(context)
                                         : beside_blst(context, library, cli::load_named(name)));
  }
  // A long call is its own average, and so sits out the later rounds.
  for (int round = 0; round < options.rounds; ++round) {
    for (Contest& contest : contests) {
      if (round >= 2 && contest.contestants.front().best_seconds > 1) continue;
      for (Contestant& each : contest.contestants) {
        each.best_seconds =
            std::min(each.best_seconds, cli::time_calls(1, seconds_in_a_turn, each.run).best());
      }
    }
  }
  for (const Contest& contest : contests) (options.json ? print_json : print)(contest);
  return 0;
}

}  // namespace pairbatch::bench
