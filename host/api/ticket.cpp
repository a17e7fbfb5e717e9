#include <pairbatch/ticket.hpp>

#include "host/api/context_state.hpp"

namespace pairbatch {

bool Ticket::is_done() const {
  if (state_->request->is_concluded()) return true;
  state_->home.require_this_one();
  return false;
}

std::span<const std::uint8_t> Ticket::results() const& {
  if (!state_->request->is_concluded()) state_->home.require_this_one();
  return state_->request->results();
}

std::vector<Verdict> Ticket::verdicts() const { return verdicts_of(results()); }

std::optional<Departure> Ticket::departure() const {
  return is_done() ? state_->request->departure : std::nullopt;
}

bool Ticket::cancel() const {
  if (is_done()) return false;
  const auto scheduler = state_->scheduler.lock();
  return scheduler && scheduler->cancel(state_->request);
}

}  // namespace pairbatch
