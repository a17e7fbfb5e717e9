// The engines that the tests in engines/ run on. Each test program has its own list: the real
// devices, or the emulators and simulators that stand in for hardware.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>
#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "host/runtime/plan.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::testing {

enum class Pace { hardware, emulated, interpreted };

struct Engine {
  std::string label;
  std::string variant;
  std::function<FoundDevice()> find;  // may give a missing device
  Pace pace = Pace::hardware;
  std::function<std::string()> complaints = [] { return ""; };  // of a simulator, so far
  std::vector<std::string> curves = {};  // for an engine that is too slow to take them all
  bool is_known_missing = false;         // without the cost of asking a driver
  bool takes_every_field = false;        // even outside the full run
};

std::vector<Engine> engines_under_test();

inline void PrintTo(const Engine& engine, std::ostream* out) { *out << engine.label; }

inline PlanWorker worker_for(std::shared_ptr<DeviceEngine> engine, const Field& field,
                             program::Program program) {
  return {std::move(engine),
          plan_of_one_map({uncached_program(field, "test", std::move(program))})};
}

// Runs once for each engine and curve that apply. A skip means that a device is missing.
class EngineTest : public ::testing::TestWithParam<std::tuple<Engine, std::string>> {
 public:
  using Filter = std::function<bool(const Engine&, const pairing::Curve&)>;

  // With no names, every curve that has a pairing.
  static std::vector<ParamType> cases(const std::vector<std::string>& curves = {},
                                      const Filter& applies = {});
  // Of user_curves.hpp.
  static std::vector<ParamType> user_curve_cases();
  static std::string name(const ::testing::TestParamInfo<ParamType>& info);

 protected:
  void SetUp() override;
  void TearDown() override;

  static const Engine& engine() { return std::get<0>(GetParam()); }
  static const pairing::Curve& curve();
  [[nodiscard]] const std::shared_ptr<DeviceEngine>& opened() const { return opened_; }
  PlanWorker load(program::Program program) {
    return worker_for(opened_, curve().field, std::move(program));
  }

  // An emulator has no name that a Context could open, so these do a Context's work on this engine.
  std::vector<Verdict> verify(const Suite& suite, std::span<const Claim> claims);
  std::vector<Verdict> check(std::span<const Bytes> inputs);

 private:
  std::shared_ptr<DeviceEngine> opened_;
};

// For tests of whole pairings, which take an interpreter minutes each.
class WholePairingTest : public EngineTest {
 public:
  static std::vector<ParamType> cases(const std::vector<std::string>& curves = {},
                                      const Filter& applies = {});
};

// Whether it is the one that the device cpu takes for this curve. Formulas need no other.
bool is_usual_engine(const Engine& engine, const pairing::Curve& curve);

}  // namespace pairbatch::testing
