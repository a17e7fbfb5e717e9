#include "host/server/unsent_replies.hpp"

#include <utility>
#include <vector>

namespace pairbatch::server {

void Canceller::cancel() {
  const std::lock_guard lock(mutex_);
  if (call_ != nullptr) std::exchange(call_, nullptr)->TryCancel();
}

void Canceller::call_has_ended() {
  const std::lock_guard lock(mutex_);
  call_ = nullptr;
}

UnsentReplies::Hold UnsentReplies::hold(std::size_t bytes, std::shared_ptr<Canceller> call) {
  constexpr std::size_t bookkeeping_bytes = 512;
  std::unique_lock lock(mutex_);
  const std::uint64_t number = ++last_number_;
  by_age_.emplace_hint(by_age_.end(), number, Reply{bytes + bookkeeping_bytes, std::move(call)});
  bytes_ += bytes + bookkeeping_bytes;
  std::vector<Reply> dropped;
  while (bytes_ > most_bytes_) {
    bytes_ -= dropped.emplace_back(std::move(by_age_.extract(by_age_.begin()).mapped())).bytes;
  }
  lock.unlock();
  for (const Reply& reply : dropped) reply.call->cancel();
  return {nullptr, [this, number](void*) { release(number); }};
}

void UnsentReplies::release(std::uint64_t number) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = by_age_.extract(number)) bytes_ -= entry.mapped().bytes;
}

}  // namespace pairbatch::server
