// The engines that the tests in engines/ run on. Each test program has its own list: the real
// devices, or the twins and simulators that stand in for hardware.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>
#include <pairbatch/verdict.hpp>

#include "host/signatures/arithmetic.hpp"
#include "host/workers/device_worker.hpp"
#include "kernels/pairing/curves.hpp"

namespace pairbatch::testing {

enum class Pace { hardware, emulated, interpreted };

struct Engine {
  std::string label;
  std::string variant;
  std::function<FoundDevice()> find;  // may give a missing device
  Pace pace = Pace::hardware;
  std::function<std::string()> complaints = [] { return ""; };  // of a simulator, so far
  std::vector<std::string> curves = {};  // for an engine that is too slow to take them all
  std::function<bool(const Field&)> is_built_for = [](const Field&) { return true; };
};

std::vector<Engine> engines_under_test();

inline void PrintTo(const Engine& engine, std::ostream* out) { *out << engine.label; }

// Runs once for each engine and curve, or is skipped with the reason that it cannot.
class EngineTest : public ::testing::TestWithParam<std::tuple<Engine, std::string>> {
 public:
  // With no names, every curve that has a pairing.
  static std::vector<ParamType> cases(const std::vector<std::string>& curves = {});
  // Of own_curves.hpp. Each costs a compilation, so a narrower vector takes only the first.
  static std::vector<ParamType> own_cases();
  static std::string name(const ::testing::TestParamInfo<ParamType>& info);

 protected:
  void SetUp() override;
  void TearDown() override;

  static const Engine& engine() { return std::get<0>(GetParam()); }
  static const pairing::Curve& curve();
  Device& device() { return *device_; }
  [[nodiscard]] bool is_on_gpu() const { return is_on_gpu_; }
  DeviceWorker load(const program::Program& program);

  // A twin has no name that a Context could open, so these do a Context's work on this engine.
  signature::Arithmetic arithmetic();
  std::vector<Verdict> verify(const Suite& suite, std::span<const Claim> claims);
  std::vector<Verdict> check(std::span<const Bytes> inputs);

 private:
  signature::Runner runner();

  std::unique_ptr<Device> device_;
  bool is_on_gpu_ = false;
};

// For tests of whole pairings, which take an interpreter minutes each.
class WholePairingTest : public EngineTest {
 protected:
  void SetUp() override;
};

}  // namespace pairbatch::testing
