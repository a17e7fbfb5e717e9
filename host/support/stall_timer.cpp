#include "host/support/stall_timer.hpp"

#include <atomic>
#include <cstdlib>
#include <utility>

#include "host/support/require.hpp"

namespace pairbatch {
namespace {

std::atomic<int> overdue_waits = 0;

}  // namespace

Seconds stall_limit() {
  const char* const chosen = std::getenv("PAIRBATCH_STALL_SECONDS");
  if (chosen == nullptr || *chosen == '\0') return Seconds(30);
  char* end = nullptr;
  const double seconds = std::strtod(chosen, &end);
  require(*end == '\0' && seconds > 0 && seconds <= 1e9,
          "PAIRBATCH_STALL_SECONDS is \"{}\"; set it to a number of seconds above 0", chosen);
  return Seconds(seconds);
}

StallTimer::~StallTimer() {
  if (is_overdue_) --overdue_waits;
}

bool StallTimer::expires_after(Seconds more, Seconds limit) {
  waited_ += more;
  if (waited_ > limit / 10 && !std::exchange(is_overdue_, true)) ++overdue_waits;
  return waited_ >= limit;
}

bool StallTimer::is_any_overdue() { return overdue_waits > 0; }

}  // namespace pairbatch
