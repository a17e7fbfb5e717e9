#include "host/runtime/reference_worker.hpp"

#include <array>
#include <bit>
#include <mutex>

#include <pairbatch/error.hpp>

#include "host/runtime/reference_command.hpp"
#include "host/support/child_pool.hpp"

namespace pairbatch {
namespace {

class ReferenceWorker final : public Worker {
 public:
  ReferenceWorker(std::size_t its_record_bytes, std::size_t threads,
                  std::function<Bytes(View)> compute)
      : Worker(1, its_record_bytes), threads_(threads), compute_(std::move(compute)) {}

  [[nodiscard]] Capacity capacity(pairing::Shape /*shape*/) const override {
    return {1, threads_, threads_, /*is_bounded=*/false};
  }

  void run(const Batch& batch) override {
    Bytes records(batch.count * record_bytes);
    batch.fill(records);
    const std::lock_guard lock(mutex_);
    batch.take(records, compute_(records));
  }

 private:
  std::size_t threads_;
  std::mutex mutex_;
  std::function<Bytes(View)> compute_;
};

std::unique_ptr<Worker> worker_asking(Command command, std::size_t record_bytes,
                                      std::size_t result_bytes, std::size_t threads) {
  const auto children = std::make_shared<ChildPool>(std::move(command), threads);
  return make_reference_worker(record_bytes, threads, [=](View records) {
    const std::size_t count = records.size() / record_bytes;
    Bytes results(count * result_bytes);
    children->ask(count, records, results);
    return results;
  });
}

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
  return worker_asking(reference_command({"pair-v2", std::string(name_of(pairing))}, curve),
                       curve.record_bytes(), curve.result_bytes(), threads);
}

std::unique_ptr<Worker> make_reference_worker(const groups::GroupPrograms& programs,
                                              groups::Operation operation, std::size_t threads) {
  const groups::Description& group = programs.group;
  return worker_asking(reference_command({"group-v1", std::string(name_of(operation)),
                                          std::string(name_of(group.kind))},
                                         group.curve),
                       programs.record_bytes(operation), programs.result_bytes(operation), threads);
}

std::unique_ptr<Worker> make_reference_worker(std::size_t record_bytes, std::size_t threads,
                                              std::function<Bytes(View records)> compute) {
  return std::make_unique<ReferenceWorker>(record_bytes, threads, std::move(compute));
}

double measure_unit() {
  std::array<std::uint8_t, sizeof(double)> answer{};
  const std::string program = locate_reference();
  ChildProcess({program, {program, "unit-v1"}}).receive(answer);
  return std::bit_cast<double>(answer);
}

}  // namespace pairbatch
