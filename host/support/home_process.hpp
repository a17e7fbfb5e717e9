#pragma once

#include <unistd.h>

#include "host/support/require.hpp"

namespace pairbatch {

// The process in which an object was made. A child of fork has a copy of the object, but none of
// its threads, so whatever waited for them there would wait for ever.
class HomeProcess {
 public:
  [[nodiscard]] bool is_this_one() const { return getpid() == id_; }

  void require_this_one() const {
    require(is_this_one(), "this context was made before a fork; make a new one in each process");
  }

 private:
  pid_t id_ = getpid();
};

// For what a child of fork must not destroy.
template <class Object>
void leak(Object&& object) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks)
  static_cast<void>(new std::remove_cvref_t<Object>(std::forward<Object>(object)));
}

}  // namespace pairbatch
