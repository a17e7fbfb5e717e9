// The cost of each field operation and of a whole pairing, on every engine here, for tuning.
// Benchmarks are named operation/curve/device/variant; choose with --benchmark_filter.

#include <functional>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "bench/resident_launch.hpp"
#include "kernels/pairing/programs.hpp"
#include "kernels/program/fq.hpp"

namespace pairbatch {
namespace {

using program::Fq;

struct Subject {
  std::string name;
  program::Program program;
  int operations;  // in each lane
};

// Enough repeats that reading and writing the lane are a few per cent of a sum.
Subject chain(const std::string& name, const pairing::Curve& curve,
              const std::function<Fq(Fq, Fq)>& step) {
  constexpr int repeats = 1000;
  const std::uint32_t width = curve.field.bytes();
  const auto formula = [&] {
    Fq a = program::read(1, width);
    const Fq b = program::read(1 + width, width);
    program::repeat(repeats, std::tie(a), [&] { a = step(a, b); });
    program::write(0, width, a);
  };
  return {name, program::record(curve.field, curve.record_bytes(), width, formula), repeats};
}

std::vector<Subject> subjects(const pairing::Curve& curve) {
  std::vector<Subject> all = {chain("product", curve, std::multiplies<>()),
                              {"pairing", pairing_program(curve, curve.pairings().front()), 1}};
  if (curve.field.is_prime()) {  // where a loop of sums would need reductions
    all.push_back(chain("square", curve, [](Fq a, Fq) { return square(a); }));
  } else {
    all.push_back(chain("sum", curve, std::plus<>()));
    all.push_back(chain("frobenius", curve, [](Fq a, Fq) { return frobenius(a, 1); }));
    all.push_back(chain("root", curve, [](Fq a, Fq) { return root(a); }));
  }
  return all;
}

void measure(benchmark::State& state, const FoundDevice& device, const std::string& variant,
             const pairing::Curve& curve, const Subject& subject) {
  ResidentLaunch launch(device, variant, curve, subject.program);
  for ([[maybe_unused]] auto iteration : state) launch.run();
  state.counters["each"] = {
      static_cast<double>(launch.count()) * subject.operations,
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void register_engines(const FoundDevice& device) {
  for (const pairing::Curve& curve : pairing::named_curves()) {
    for (const Subject& subject : subjects(curve)) {
      for (const std::string& variant : variants_for(device.info, curve.field)) {
        const auto name =
            fmt::format("{}/{}/{}/{}", subject.name, curve.name, device.info.name, variant);
        benchmark::RegisterBenchmark(name.c_str(), measure, device, variant, curve, subject)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
      }
    }
  }
}

}  // namespace
}  // namespace pairbatch

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const char* kind : {"cpu", "cuda", "opencl"}) {
    for (const auto& device : pairbatch::devices_of_kind(kind)) pairbatch::register_engines(device);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
