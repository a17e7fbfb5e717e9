#include "host/workers/pairing_worker.hpp"

#include "host/workers/device_worker.hpp"
#include "host/workers/split_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

PairingPrograms::PairingPrograms(const pairing::Curve& curve, pairing::Method method)
    : curve(curve), method(method) {
  if (method.algorithm == pairing::Algorithm::parallel) {
    programs_ = {one_loop_program(curve), joining_program(curve, method.pairing)};
    return;
  }
  for (const pairing::Shape shape : curve.shapes()) {
    programs_.push_back(pairing_program(curve, method, shape));
  }
}

auto PairingPrograms::load(Device& device, const std::string& variant, std::size_t batch) const
    -> Loaded {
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
