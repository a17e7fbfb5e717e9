#include "host/runtime/controlled_worker.hpp"

#include <algorithm>

#include <pairbatch/error.hpp>

namespace pairbatch {
namespace {

class ControlledWorker final : public Worker {
 public:
  ControlledWorker(std::unique_ptr<Worker> worker, Control control)
      : Worker(worker->slots(), worker->record_bytes()),
        worker_(std::move(worker)),
        control_(std::move(control)) {}

  [[nodiscard]] Capacity capacity(pairing::Shape shape) const override {
    Capacity capacity = worker_->capacity(shape);
    capacity.batch = std::max<std::size_t>(capacity.batch - 1, 1);
    return capacity;
  }

  std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) override {
    const std::span<std::uint8_t> staged = worker_->stage(slot, count + 1);
    std::ranges::copy(control_.record, staged.last(record_bytes()).begin());
    return staged.first(count * record_bytes());
  }

  std::span<const std::uint8_t> run(std::size_t slot, pairing::Shape shape,
                                    std::size_t count) override {
    const std::span<const std::uint8_t> results = worker_->run(slot, shape, count + 1);
    if (!std::ranges::equal(results.last(control_.result.size()), control_.result)) {
      throw Error(ErrorCode::wrong_result, "it got the control of a launch wrong");
    }
    return results.first(count * control_.result.size());
  }

 private:
  std::unique_ptr<Worker> worker_;
  Control control_;
};

}  // namespace

std::unique_ptr<Worker> with_control(std::unique_ptr<Worker> worker, Control control) {
  return std::make_unique<ControlledWorker>(std::move(worker), std::move(control));
}

}  // namespace pairbatch
