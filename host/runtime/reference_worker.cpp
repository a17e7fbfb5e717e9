#include "host/runtime/reference_worker.hpp"

#include <array>
#include <bit>

#include <pairbatch/error.hpp>

#include "host/runtime/reference_command.hpp"
#include "host/support/child_pool.hpp"

namespace pairbatch {
namespace {

class ReferenceWorker final : public Worker {
 public:
  ReferenceWorker(std::size_t record_bytes, std::size_t result_bytes, Command command,
                  std::size_t threads)
      : Worker(1, record_bytes),
        result_bytes_(result_bytes),
        children_(std::move(command), threads) {}

  [[nodiscard]] Capacity capacity(pairing::Shape /*shape*/) const override {
    return {1, children_.size(), children_.size()};
  }

  std::span<std::uint8_t> stage(std::size_t /*slot*/, std::size_t count) override {
    records_.resize(count * record_bytes());
    return records_;
  }

  std::span<const std::uint8_t> run(std::size_t /*slot*/, pairing::Shape /*shape*/,
                                    std::size_t count) override {
    results_.resize(count * result_bytes_);
    children_.ask(count, records_, results_);
    return results_;
  }

 private:
  std::size_t result_bytes_;
  ChildPool children_;
  std::vector<std::uint8_t> records_;
  std::vector<std::uint8_t> results_;
};

}  // namespace

std::vector<FoundDevice> find_reference() {
  try {
    locate_reference();
    return {
        {.info = {
             .name = std::string(reference_name),
             .available = true,
             .description =
                 "Miller's and Cantor's algorithms on NTL, sharing no arithmetic with the engines",
             .variants = {"textbook"}}}};
  } catch (const Error& error) {
    return {FoundDevice::missing(std::string(reference_name), error.what())};
  }
}

std::unique_ptr<Worker> make_reference_worker(const pairing::Curve& curve, pairing::Pairing pairing,
                                              std::size_t threads) {
  return std::make_unique<ReferenceWorker>(
      curve.record_bytes(), curve.result_bytes(),
      reference_command({"pair-v2", std::string(name_of(pairing))}, curve), threads);
}

std::unique_ptr<Worker> make_reference_worker(const groups::GroupPrograms& kit,
                                              groups::Operation operation, std::size_t threads) {
  const Command command = reference_command(
      {"group-v1", std::string(name_of(operation)), std::string(name_of(kit.group.kind))},
      kit.group.curve);
  return std::make_unique<ReferenceWorker>(kit.record_bytes(operation), kit.result_bytes(operation),
                                           command, threads);
}

double measure_unit() {
  std::array<std::uint8_t, sizeof(double)> answer{};
  const std::string program = locate_reference();
  ChildProcess({program, {program, "unit-v1"}}).receive(answer);
  return std::bit_cast<double>(answer);
}

}  // namespace pairbatch
