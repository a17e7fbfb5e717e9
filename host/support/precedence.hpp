#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>

#include <pairbatch/priority.hpp>

namespace pairbatch {

template <class Item>
struct ByPriority : std::array<Item, 3> {
  Item& operator[](Priority priority) { return this->at(static_cast<std::size_t>(priority)); }
  const Item& operator[](Priority priority) const {
    return this->at(static_cast<std::size_t>(priority));
  }
};

inline constexpr std::array highest_first = {Priority::urgent, Priority::ordinary,
                                             Priority::background};

// Which work on one device must pause for which. Whatever has been paused may then go on for a
// quarter as long, so that a stream of urgent work starves nothing. Only end() needs its owner's
// lock.
class Precedence {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // Paused work wakes by the clock, this long after the end. If it were woken at once, it would
  // take the cores before the answer had reached its caller, and keep them for milliseconds.
  static constexpr std::chrono::microseconds handover{500};

  void begin(Priority priority) {
    for (const Priority lower : highest_first) {
      if (lower < priority) ++std::atomic_ref(above_[lower]);
    }
  }

  void end(Priority priority, Time begun, Time now) {
    for (const Priority lower : highest_first) {
      if (lower >= priority) continue;
      if (const Time paused = std::max<Time>(begun, free_until_[lower]); paused < now) {
        free_from_[lower] = now + handover;
        free_until_[lower] = now + handover + (now - paused) / 4;
      }
      --std::atomic_ref(above_[lower]);
    }
  }

  [[nodiscard]] bool is_outranked(Priority priority) const {
    return std::atomic_ref(above_[priority]) > 0;
  }

  // The same as a word that is not 0, for a kernel to read.
  [[nodiscard]] const int* outranking(Priority priority) const { return &above_[priority]; }

  // When to ask again, or nothing if the work may go on.
  [[nodiscard]] std::optional<Time> pause_until(Priority priority, Time now) const {
    if (const Time from = free_from_[priority]; now < from) return from;
    if (is_outranked(priority) && now >= free_until_[priority].load()) return now + handover;
    return std::nullopt;
  }

 private:
  mutable ByPriority<int> above_ = {};
  ByPriority<std::atomic<Time>> free_from_ = {};
  ByPriority<std::atomic<Time>> free_until_ = {};
};

}  // namespace pairbatch
