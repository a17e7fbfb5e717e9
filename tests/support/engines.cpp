#include "tests/support/engines.hpp"

#include <algorithm>

#include "host/api/names.hpp"
#include "host/signatures/pairing_check.hpp"
#include "host/signatures/verification.hpp"
#include "tests/support/full_run.hpp"
#include "tests/support/own_curves.hpp"

namespace pairbatch::testing {

std::vector<EngineTest::ParamType> EngineTest::cases(const std::vector<std::string>& curves) {
  std::vector<ParamType> all;
  for (const Engine& engine : engines_under_test()) {
    for (const pairing::Curve* each : pairing::all_curves()) {
      const pairing::Curve& curve = *each;
      if (curves.empty() && curve.pairings().empty()) continue;
      const auto allows = [&](const std::vector<std::string>& names) {
        return names.empty() || std::ranges::count(names, curve.name) > 0;
      };
      const bool has_field = !variants_for({.variants = {engine.variant}}, curve.field).empty();
      if (has_field && allows(curves) && allows(engine.curves)) {
        all.emplace_back(engine, curve.name);
      }
    }
  }
  return all;
}

std::vector<EngineTest::ParamType> EngineTest::own_cases() {
  std::vector<ParamType> all;
  for (const Engine& engine : engines_under_test()) {
    const std::string& variant = engine.variant;
    const bool is_clmul = variant.starts_with("clmul");
    const bool has_fields = is_clmul || variant.starts_with("bitsliced") ||
                            variant == "cooperative" || variant == "serial" ||
                            variant == "serial-16";
    if (!has_fields || variant == "clmul-table" || engine.label == "simde") continue;
    if (engine.pace == Pace::interpreted) continue;
    const bool takes_all = engine.label != "cpu" || variant.ends_with("avx2");
    for (const auto& [label, description] : own_curves) {
      if (is_clmul && label.starts_with("own-e3")) continue;
      if (takes_all || label == own_curves.begin()->first) all.emplace_back(engine, label);
    }
  }
  return all;
}

const pairing::Curve& EngineTest::curve() {
  const std::string& name = std::get<1>(GetParam());
  if (!own_curves.contains(name)) return curve_named(name);
  static std::map<std::string, std::string> given_names;
  if (!given_names.contains(name)) given_names[name] = add_curve(own_curves.at(name)).name;
  return curve_named(given_names[name]);
}

std::string EngineTest::name(const ::testing::TestParamInfo<ParamType>& info) {
  const auto& [engine, curve] = info.param;
  std::string text = engine.label + "_" + engine.variant + "_" + curve;
  std::ranges::replace(text, '-', '_');
  return text;
}

void EngineTest::SetUp() {
  if (!device_takes(engine().label, std::get<1>(GetParam()))) GTEST_SKIP() << left_to_the_full_run;
  if (!engine().is_built_for(curve().field)) GTEST_SKIP() << "only `make full-test` builds this";
  const FoundDevice found = engine().find();
  if (!found.info.available) GTEST_SKIP() << found.info.reason;
  if (std::ranges::count(found.info.variants, engine().variant) == 0) {
    GTEST_SKIP() << found.info.description << " cannot run " << engine().variant;
  }
  device_ = found.open({.threads = 2});
  is_on_gpu_ = found.info.is_gpu;
}

void EngineTest::TearDown() {
  device_.reset();
  EXPECT_EQ(engine().complaints(), "");
}

DeviceWorker EngineTest::load(const program::Program& program) {
  return {*device_, device_->load(curve().field, program, engine().variant)};
}

signature::Runner EngineTest::runner() {
  return [this](signature::Step step, const signature::Rows& records) {
    const program::Program& widest = signature::Toolkit::of(curve()).programs(step).back();
    const Bytes results = load(widest).compute({}, records.bytes());
    return signature::Rows::joined(std::array{signature::View(results)}, widest.result_bytes);
  };
}

signature::Arithmetic EngineTest::arithmetic() {
  return {signature::Toolkit::of(curve()), runner()};
}

std::vector<Verdict> EngineTest::verify(const Suite& suite, std::span<const Claim> claims) {
  const signature::Rules rules(suite);
  signature::KeyTable no_keys(0, 0);
  return signature::Verification(rules, no_keys, runner()).verify(claims, rules);
}

std::vector<Verdict> EngineTest::check(std::span<const Bytes> inputs) {
  return check_pairings(arithmetic(), inputs);
}

void WholePairingTest::SetUp() {
  if (engine().pace == Pace::interpreted && !curve().is_toy()) {
    GTEST_SKIP() << "a whole pairing takes this simulator minutes; other tests cover the field";
  }
  EngineTest::SetUp();
}

}  // namespace pairbatch::testing
