#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace pairbatch {

// A request that Context::submit has accepted. Copies refer to the same request, any thread may
// use them, and they may outlive the context. Dropping them all does not cancel it.
class Ticket {
 public:
  // Whether it has its results, has failed, or has been cancelled.
  [[nodiscard]] bool is_done() const;

  // Waits. The results are in the order of the records, and live as long as some copy of the
  // ticket. Throws Error if the request failed or was cancelled.
  [[nodiscard]] std::span<const std::uint8_t> results() const&;
  void results() const&& = delete;

  // Drops whatever has not been launched. False, with no effect, if it is too late.
  bool cancel() const;  // NOLINT(modernize-use-nodiscard): most callers need not know

 private:
  friend class Context;
  struct State;
  explicit Ticket(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

// May gain members: set those you need by name.
struct SubmitOptions {
  // Launched at once, ahead of other requests, and counted against a bound of its own.
  bool urgent = false;

  // Called exactly once, when the request is done: usually on one of the context's threads, whose
  // next launch waits for it. It may submit, but must not wait for a result or destroy the context.
  std::function<void(const Ticket&)> on_done = {};
};

}  // namespace pairbatch
