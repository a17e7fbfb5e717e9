#include "host/runtime/multipliers.hpp"

namespace pairbatch::groups {
namespace {

class RecodingWorker final : public Worker {
 public:
  RecodingWorker(const GroupPrograms& kit, std::unique_ptr<Worker> worker)
      : Worker(worker->slots(), kit.record_bytes(Operation::multiply)),
        kit_(kit),
        worker_(std::move(worker)),
        staged_(slots()) {}

  [[nodiscard]] Capacity capacity(pairing::Shape shape) const override {
    return worker_->capacity(shape);
  }

  std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) override {
    staged_.at(slot).resize(count * record_bytes());
    return staged_[slot];
  }

  View run(std::size_t slot, pairing::Shape shape, std::size_t count) override {
    kit_.recode(staged_[slot], worker_->stage(slot, count));
    return worker_->run(slot, shape, count);
  }

 private:
  const GroupPrograms& kit_;
  std::unique_ptr<Worker> worker_;
  std::vector<Bytes> staged_;
};

}  // namespace

std::unique_ptr<Worker> with_recoding(const GroupPrograms& kit, std::unique_ptr<Worker> worker) {
  return std::make_unique<RecodingWorker>(kit, std::move(worker));
}

LocalMultiplier::LocalMultiplier(const GroupPrograms& kit, Secrecy secrecy)
    : kit_(kit),
      kernel_(kit.group.curve.field, secrecy == Secrecy::secret
                                         ? as_secret(kit.program(Operation::multiply))
                                         : kit.program(Operation::multiply)) {
  kit.self_test([&](View records) { return multiply(records); }, 2);
}

Bytes LocalMultiplier::multiply(View records) {
  const std::size_t count = records.size() / kit_.record_bytes(Operation::multiply);
  Storage<std::uint8_t> recoded(count * kernel_.worker.record_bytes(),
                                kernel_.worker.kernel().secrecy);
  kit_.recode(records, recoded);
  const Storage<std::uint8_t> results = kernel_.compute(recoded);
  return {results.begin(), results.end()};
}

}  // namespace pairbatch::groups
