// Lets a caller end a long call early, as Python must on Ctrl-C.
#pragma once

#include <chrono>

namespace pairbatch {

// How often a wait wakes, to look for an interruption or a stall.
inline constexpr std::chrono::milliseconds wait_tick{50};

// While it lives, this thread's interruption points call `poll`, about once a tick. To interrupt,
// that throws anything but an Error, which would be taken for a device's. Null turns them off.
class Interruptible {
 public:
  using Poll = void (*)();

  explicit Interruptible(Poll poll);
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();

 private:
  Poll outer_;
};

bool is_interruptible();

// It may run the caller's code, so hold no lock that a short call of the library could wait for.
void interruption_point();

}  // namespace pairbatch
