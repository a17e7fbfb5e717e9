#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/devices/common/device.hpp"
#include "host/runtime/worker.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

// The programs of one method: one for each shape, or the two of `parallel`.
class PairingPrograms {
 public:
  PairingPrograms(const pairing::Curve& curve, pairing::Method method)
      : curve(curve), method(method) {}

  struct Loaded {
    std::unique_ptr<Worker> worker;
    std::vector<const Kernel*> kernels;  // the worker's, in the order of the programs
  };

  // Records them the first time. A batch of 0 is the device's choice.
  [[nodiscard]] Loaded load(Device& device, const std::string& variant, std::size_t batch = 0);

  const pairing::Curve& curve;
  const pairing::Method method;

 private:
  [[nodiscard]] std::vector<program::Program> trace() const;

  std::vector<program::Program> programs_;
};

}  // namespace pairbatch
