// The deadline on every wait for a driver or a child process.
#pragma once

#include <chrono>

namespace pairbatch {

using Seconds = std::chrono::duration<double>;

// $PAIRBATCH_STALL_SECONDS, or else 30 seconds. Throws Error if that is not a number above 0.
Seconds stall_limit();

// It adds up the ticks of a wait, and reads no clock: a process that was suspended has not stalled.
class StallTimer {
 public:
  StallTimer() = default;
  StallTimer(const StallTimer&) = delete;
  StallTimer& operator=(const StallTimer&) = delete;
  ~StallTimer();

  // Counts some more waiting, and says whether the total has reached the limit.
  bool expires_after(Seconds more, Seconds limit);

  // Whether any wait in this process has used a tenth of its limit.
  static bool is_any_overdue();

 private:
  Seconds waited_{0};
  bool is_overdue_ = false;
};

}  // namespace pairbatch
