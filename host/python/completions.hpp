// Requests that coroutines wait for. A device's thread must never wait for the GIL, so it only
// notes a request's number and wakes the event loop.
#pragma once

#include <sys/eventfd.h>

#include <mutex>
#include <system_error>
#include <vector>

#include <pairbatch/ticket.hpp>

#include "host/support/descriptor.hpp"

namespace pairbatch::python {

class Completions {
 public:
  Completions() {
    if (descriptor() < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
  }

  // It can be read while some requests are done.
  [[nodiscard]] int descriptor() const { return shared_->wake.get(); }

  [[nodiscard]] SubmitOptions noting(std::uint64_t number, bool urgent = false) const {
    return {.urgent = urgent, .on_done = [shared = shared_, number](const Ticket&) {
              const std::lock_guard lock(shared->mutex);
              if (shared->done.empty()) eventfd_write(shared->wake.get(), 1);
              shared->done.push_back(number);
            }};
  }

  std::vector<std::uint64_t> take() {
    const std::lock_guard lock(shared_->mutex);
    eventfd_t ignored = 0;
    eventfd_read(descriptor(), &ignored);
    return std::exchange(shared_->done, {});
  }

 private:
  struct Shared {
    Descriptor wake{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    std::mutex mutex;
    std::vector<std::uint64_t> done;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace pairbatch::python
