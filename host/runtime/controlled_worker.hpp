#pragma once

#include <memory>

#include "host/runtime/worker.hpp"

namespace pairbatch {

struct Control {
  std::vector<std::uint8_t> record;
  std::vector<std::uint8_t> result;
};

// Adds the control to the end of every launch, and throws Error unless its result is right. So a
// device that comes to call everything valid is retired, and no verdict of that launch is used.
std::unique_ptr<Worker> with_control(std::unique_ptr<Worker> worker, Control control);

}  // namespace pairbatch
