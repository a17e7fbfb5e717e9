#include "host/runtime/split_worker.hpp"

#include <algorithm>

namespace pairbatch {

SplitWorker::SplitWorker(std::size_t parts, std::unique_ptr<Worker> splitting,
                         std::unique_ptr<Worker> joining)
    : Worker(splitting->slots(), splitting->record_bytes() - 1),
      parts_(parts),
      splitting_(std::move(splitting)),
      joining_(std::move(joining)),
      staged_(slots()) {}

Capacity SplitWorker::capacity(pairing::Shape shape) const {
  const auto [lanes, wave, batch] = splitting_->capacity(shape);
  const auto share = [&](std::size_t all) { return std::max<std::size_t>(all / parts_, 1); };
  return {share(lanes), share(wave), share(batch)};
}

std::span<std::uint8_t> SplitWorker::stage(std::size_t slot, std::size_t count) {
  staged_.at(slot).resize(count * record_bytes());
  return staged_[slot];
}

std::span<const std::uint8_t> SplitWorker::run(std::size_t slot, pairing::Shape shape,
                                               std::size_t count) {
  auto next = splitting_->stage(slot, count * parts_).begin();
  for (std::size_t lane = 0; lane < count * parts_; ++lane) {
    next = std::copy_n(&staged_[slot][lane / parts_ * record_bytes()], record_bytes(), next);
    *next++ = static_cast<std::uint8_t>(lane % parts_);
  }
  const std::span<const std::uint8_t> partial = splitting_->run(slot, shape, count * parts_);
  std::ranges::copy(partial, joining_->stage(slot, count).begin());
  return joining_->run(slot, shape, count);
}

}  // namespace pairbatch
