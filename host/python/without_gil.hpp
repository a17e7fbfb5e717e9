// Every call that computes runs without the GIL, and can be interrupted.
#pragma once

#include <nanobind/nanobind.h>

#include "host/support/interruption_point.hpp"

namespace pairbatch::python {

// On the main thread, a signal's handler runs within a tick, and what it raises ends the call.
// On another, only a Stop ends it.
class Released {
 public:
  Released();

 private:
  nanobind::gil_scoped_release gil_;
  Interruptible interruptible_;
};

using WithoutGil = nanobind::call_guard<Released>;

void bind_stop(nanobind::module_& module);

}  // namespace pairbatch::python
