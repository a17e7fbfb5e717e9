#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <pairbatch/verdict.hpp>

namespace pairbatch {

// The first launch that took some of a request. May gain members.
struct Departure {
  double wait_seconds = 0;
  std::uint64_t launch = 0;  // its number among the context's
  std::size_t records = 0;   // in it, from all callers
};

// A request that a context or a verifier has accepted. Copies refer to the same request, any thread
// may use them, and they may outlive the context. Dropping them all does not cancel it.
class Ticket {
 public:
  // Whether it has its results, has failed, or has been cancelled.
  [[nodiscard]] bool is_done() const;

  // Waits. The results are in the order of the records, and live as long as some copy of the
  // ticket. Throws Error if the request failed or was cancelled.
  [[nodiscard]] std::span<const std::uint8_t> results() const&;
  void results() const&& = delete;

  // The same, for claims or checks.
  [[nodiscard]] std::vector<Verdict> verdicts() const;

  // Once it is done. There is none if nothing of it was launched.
  [[nodiscard]] std::optional<Departure> departure() const;

  // Drops whatever has not been computed. False, with no effect, if it is too late.
  bool cancel() const;  // NOLINT(modernize-use-nodiscard): most callers need not know

 private:
  friend class Context;
  struct State;
  explicit Ticket(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

// May gain members: set those you need by name.
struct SubmitOptions {
  // As Priority::urgent. Such requests are counted against a bound of their own.
  bool urgent = false;

  // Called exactly once, when the request is done: usually on one of the context's threads, whose
  // next launch waits for it. It may submit, but must not wait for a result or destroy the context.
  std::function<void(const Ticket&)> on_done = {};

  // Any number for whoever asked. Each launch takes equal shares from the clients that wait.
  std::uint64_t client = 0;
};

}  // namespace pairbatch
