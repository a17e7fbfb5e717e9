#include "bench/paper_figures.hpp"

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

}  // namespace

auto Bench::load(const Subject& subject) -> Loaded {
  const pairing::Curve& curve = curve_named(subject.curve);
  const std::string variant = variants_for(cpu_.info, curve.field).front();
  if (subject.extent == Extent::alone) {
    return {PairingPrograms(curve, method_of(subject)).load(*device_, variant).worker};
  }
  const program::Program program = program_of(subject);
  return {std::make_unique<DeviceWorker>(*device_, device_->load(curve.field, program, variant)),
          {cost_of(program)}};
}

// No time depends on what a record holds, so they are zeros.
Figures Bench::measure(const Subject& subject) {
  Loaded& loaded = loaded_[subject];
  if (!loaded.worker) loaded = load(subject);
  Worker& worker = *loaded.worker;
  const std::size_t count = subject.extent == Extent::alone ? 1 : worker.capacity({}).lanes;
  std::ranges::fill(worker.stage(0, count), 0);
  const cli::Timings timings = cli::time_calls(count, 0.005, [&] { worker.run(0, {}, count); });
  loaded.figures.seconds = std::min(loaded.figures.seconds, 1 / timings.rate(timings.best()));
  return loaded.figures;
}

}  // namespace pairbatch
