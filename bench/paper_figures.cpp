#include "bench/paper_figures.hpp"

#include <limits>

#include "host/cli/timings.hpp"
#include "host/workers/device_worker.hpp"
#include "host/workers/pairing_worker.hpp"
#include "kernels/pairing/evaluation.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {
namespace {

pairing::Method method_of(const Subject& subject) {
  const pairing::Curve& curve = curve_named(subject.curve);
  const pairing::Pairing pairing = pairing_named(curve, subject.pairing);
  return {pairing, algorithm_named(curve, pairing, subject.algorithm)};
}

program::Program program_of(const Subject& subject) {
  using pairing::Side;
  const pairing::Curve& curve = curve_named(subject.curve);
  const pairing::Shape shape = shapes_named(curve, subject.shape).front();
  if (subject.extent == Extent::whole) return pairing_program(curve, method_of(subject), shape);
  return program::record(curve.field, curve.record_bytes(), curve.result_bytes(), [&] {
    const pairing::Argument p = read_argument(curve, Side::p, shape);
    const pairing::Evaluation found =
        evaluate(curve, method_of(subject), p, read_argument(curve, Side::q, shape));
    const std::uint32_t width = curve.field.bytes();
    for (std::uint32_t i = 0; i < curve.embedding_degree(); ++i) {
      write(i * width, width,
            (subject.extent == Extent::loop ? found.miller_value : found.value).at(i));
    }
  });
}

struct Launch {
  std::unique_ptr<Worker> worker;
  std::size_t count;
};

// For each record. No time depends on what a record holds, so they are zeros.
std::vector<double> best_times(const std::vector<Launch>& launches, int rounds) {
  std::vector<double> best(launches.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < launches.size(); ++i) {
      const Launch& launch = launches[i];
      std::ranges::fill(launch.worker->stage(0, launch.count), 0);
      const cli::Timings timings =
          cli::time_calls(launch.count, 0.005, [&] { launch.worker->run(0, {}, launch.count); });
      best[i] = std::min(best[i], 1 / timings.rate(timings.best()));
    }
  }
  return best;
}

}  // namespace

std::vector<Figures> Bench::measure(const std::vector<Subject>& subjects) {
  std::vector<Figures> figures;
  std::vector<Launch> launches;
  for (const Subject& subject : subjects) {
    const Field& field = curve_named(subject.curve).field;
    const program::Program program = program_of(subject);
    figures.push_back({cost_of(program)});
    auto kernel = device_->load(field, program, variants_for(cpu_.info, field).front());
    const std::size_t count = kernel->shape.lanes;
    launches.push_back({std::make_unique<DeviceWorker>(*device_, std::move(kernel)), count});
  }
  const std::vector<double> times = best_times(launches, rounds_);
  for (std::size_t i = 0; i < times.size(); ++i) figures[i].seconds = times[i];
  return figures;
}

std::vector<double> Bench::latencies(const std::vector<Subject>& subjects) {
  std::vector<Launch> launches;
  for (const Subject& subject : subjects) {
    const pairing::Curve& curve = curve_named(subject.curve);
    const std::string variant = variants_for(cpu_.info, curve.field).front();
    launches.push_back(
        {PairingPrograms(curve, method_of(subject)).load(*device_, variant).worker, 1});
  }
  return best_times(launches, rounds_);
}

}  // namespace pairbatch
