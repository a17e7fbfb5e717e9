// Over ten million random pairings, each by two engines.

#include <algorithm>
#include <map>

#include <gtest/gtest.h>
#include <pairbatch/pairbatch.hpp>

#include "host/runtime/names.hpp"

namespace pairbatch::testing {
namespace {

constexpr std::size_t at_a_time = 20'000;

std::size_t count_for(const std::string& name) {
  static const std::map<std::string, std::size_t> counts = {
      {"e2-239", 5'500'000}, {"e2-271", 1'000'000}, {"e2-307", 500'000}, {"e3-97", 500'000},
      {"h2-79", 3'000'000},  {"h2-103", 200'000},   {"bn254", 20'000},   {"bls12-381", 20'000}};
  return counts.contains(name) ? counts.at(name) : 2'000;
}

// In characteristic 2 there are two engines, which share no arithmetic. Elsewhere the second has
// another width of vector or limb. It also takes another algorithm, if the pairing has one.
std::array<Options, 2> rivals_on(const pairing::Curve& curve) {
  const std::vector<std::string> variants = variants_for(device_named("cpu").info, curve.field);
  const auto other = std::ranges::find_if(variants, [&](const std::string& each) {
    return engine_of(each) != engine_of(variants.front());
  });
  const std::vector<pairing::Algorithm> algorithms = curve.algorithms(curve.pairings().front());
  const std::size_t second = std::min<std::size_t>(1, variants.size() - 1);
  return {{{.devices = {"cpu"}, .engine = variants.front()},
           {.devices = {"cpu"},
            .engine = other == variants.end() ? variants[second] : *other,
            .algorithm = std::string(name_of(algorithms.at(algorithms.size() > 1 ? 1 : 0)))}}};
}

TEST(Agreement, RandomPairingsOnEveryCurve) {
  std::size_t by_two_engines = 0;
  for (const pairing::Curve& curve : pairing::named_curves()) {
    if (curve.is_toy()) continue;
    const auto [first, second] = rivals_on(curve);
    Context one(first);
    Context other(second);
    Sampler sampler(curve.name, 2007, "mixed");
    for (std::size_t done = 0; done < count_for(curve.name); done += at_a_time) {
      const Bytes records = sampler.next(std::min(at_a_time, count_for(curve.name)));
      const Bytes results = one.pair(curve.name, "", records);
      ASSERT_TRUE(results == other.pair(curve.name, "", records))
          << curve.name << " after " << done;
      for (std::size_t at = 0; at < results.size(); at += curve.result_bytes()) {
        ASSERT_EQ(Status{results[at]}, Status::ok) << curve.name;
      }
    }
    if (engine_of(first.engine) != engine_of(second.engine)) {
      by_two_engines += count_for(curve.name);
    }
    std::cout << curve.name << ": " << count_for(curve.name) << " by " << first.engine << " and "
              << second.engine << ", " << second.algorithm << '\n'
              << std::flush;
  }
  std::cout << by_two_engines << " by engines that share no arithmetic\n";
  if (variants_for(device_named("cpu").info, curve_named("e2-239").field).size() == 1) {
    GTEST_SKIP() << "this processor has only one engine";
  }
  EXPECT_GE(by_two_engines, 10'000'000U);
}

}  // namespace
}  // namespace pairbatch::testing
