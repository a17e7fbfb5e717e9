#include "host/runtime/pairing_worker.hpp"

#include "host/runtime/device_worker.hpp"
#include "host/runtime/program_cache.hpp"
#include "host/runtime/split_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

std::vector<program::Program> PairingPrograms::trace() const {
  if (method.algorithm == pairing::Algorithm::parallel) {
    return {one_loop_program(curve), joining_program(curve, method.pairing)};
  }
  std::vector<program::Program> programs;
  for (const pairing::Shape shape : curve.shapes())
    programs.push_back(cached_pairing_program(curve, method, shape));
  return programs;
}

auto PairingPrograms::load(Device& device, const std::string& variant, std::size_t batch)
    -> Loaded {
  if (programs_.empty()) programs_ = trace();
  Loaded loaded;
  std::vector<std::unique_ptr<Kernel>> kernels;
  for (const program::Program& program : programs_) {
    loaded.kernels.push_back(
        kernels.emplace_back(device.load(curve.field, program, variant)).get());
  }
  if (method.algorithm != pairing::Algorithm::parallel) {
    loaded.worker = std::make_unique<DeviceWorker>(device, std::move(kernels), batch);
    return loaded;
  }
  const std::size_t loops = curve.degree_of_p();
  loaded.worker = std::make_unique<SplitWorker>(
      loops, std::make_unique<DeviceWorker>(device, std::move(kernels[0]), loops * batch),
      std::make_unique<DeviceWorker>(device, std::move(kernels[1])));
  return loaded;
}

}  // namespace pairbatch
