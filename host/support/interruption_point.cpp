#include "host/support/interruption_point.hpp"

#include <utility>

namespace pairbatch {
namespace {

thread_local Interruptible::Poll current_poll = nullptr;
thread_local std::chrono::steady_clock::time_point next_poll;

}  // namespace

Interruptible::Interruptible(Poll poll) : outer_(std::exchange(current_poll, poll)) {}

Interruptible::~Interruptible() { current_poll = outer_; }

bool is_interruptible() { return current_poll != nullptr; }

void interruption_point() {
  if (current_poll == nullptr) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_poll) return;
  next_poll = now + wait_tick;
  current_poll();
}

}  // namespace pairbatch
