#include "host/python/without_gil.hpp"

#include <unistd.h>

#include <atomic>
#include <stdexcept>
#include <utility>

namespace pairbatch::python {
namespace {

struct Stop {
  std::atomic<bool> is_requested = false;
};

thread_local const Stop* current_stop = nullptr;

void run_signal_handlers() {
  const nanobind::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

void obey_stop() {
  if (current_stop->is_requested) throw std::runtime_error("the call was stopped");
}

Interruptible::Poll poll_of_this_thread() {
  if (current_stop != nullptr) return obey_stop;
  return gettid() == getpid() ? run_signal_handlers : nullptr;
}

nanobind::object run_until(const Stop& stop, const nanobind::callable& function) {
  struct Scope {
    const Stop* outer;
    ~Scope() { current_stop = outer; }
  };
  const Scope scope = {std::exchange(current_stop, &stop)};
  return function();
}

}  // namespace

Released::Released() : interruptible_(poll_of_this_thread()) {}

void bind_stop(nanobind::module_& module) {
  nanobind::class_<Stop>(module, "Stop", "Lets one thread end the calls that another is making.")
      .def(nanobind::init<>())
      .def("request", [](Stop& self) { self.is_requested = true; })
      .def("run", run_until, "Calls the function, whose computations raise once it is requested.");
}

}  // namespace pairbatch::python
