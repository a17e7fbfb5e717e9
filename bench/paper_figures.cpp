#include "bench/paper_figures.hpp"

#include "host/cli/timings.hpp"
#include "host/runtime/device_worker.hpp"
#include "host/runtime/pairing_worker.hpp"
#include "kernels/pairing/dispatch.hpp"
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
  return program::trace(curve.field, curve.record_bytes(), curve.result_bytes(), [&] {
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
  if (subject.extent != Extent::alone) return load(curve.field, program_of(subject));
  const std::string variant = variants_for(cpu_.info, curve.field).front();
  return {PairingPrograms(curve, method_of(subject)).load(*device_, variant).worker};
}

auto Bench::load(const Field& field, const program::Program& program) -> Loaded {
  const std::string variant = variants_for(cpu_.info, field).front();
  return {std::make_unique<DeviceWorker>(*device_, device_->load(field, program, variant)),
          {cost_of(program)}};
}

Figures Bench::measure(const Subject& subject) {
  Loaded& loaded = loaded_[subject];
  if (!loaded.worker) loaded = load(subject);
  return time(loaded, subject.extent == Extent::alone ? 1 : loaded.worker->capacity({}).lanes);
}

Figures Bench::measure(const std::string& name, const Field& field,
                       const std::function<program::Program()>& record) {
  Loaded& loaded = programs_[name];
  if (!loaded.worker) loaded = load(field, record());
  return time(loaded, loaded.worker->capacity({}).lanes);
}

// No time depends on what a record holds, so they are zeros.
Figures Bench::time(Loaded& loaded, std::size_t count) {
  Worker& worker = *loaded.worker;
  std::ranges::fill(worker.stage(0, count), 0);
  const cli::Timings timings = cli::time_calls(count, 0.005, [&] { worker.run(0, {}, count); });
  loaded.figures.seconds = std::min(loaded.figures.seconds, 1 / timings.rate(timings.best()));
  return loaded.figures;
}

}  // namespace pairbatch
