#include "host/workers/reference_worker.hpp"

#include <array>
#include <bit>
#include <cstdlib>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/support/child_pool.hpp"
#include "host/support/programs.hpp"

namespace pairbatch {
namespace {

constexpr const char* program_name = "pairbatch-reference";

std::string locate_program() {
  if (const char* chosen = std::getenv("PAIRBATCH_REFERENCE")) {
    if (is_program(chosen)) return chosen;
    throw Error(ErrorCode::device_unavailable,
                fmt::format("PAIRBATCH_REFERENCE is \"{}\", which is not a program", chosen));
  }
  if (const auto found = find_program(program_name)) return *found;
  throw Error(ErrorCode::device_unavailable,
              fmt::format("{} is not beside this program or on PATH; build it with NTL installed, "
                          "or set PAIRBATCH_REFERENCE",
                          program_name));
}

class ReferenceWorker final : public Worker {
 public:
  ReferenceWorker(const pairing::Curve& curve, Command command, std::size_t threads)
      : Worker(1, curve.record_bytes()),
        result_bytes_(curve.result_bytes()),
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
    locate_program();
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
  const Field& field = curve.field;
  std::vector<std::string> command = {locate_program(), "pair-v2", std::string(name_of(pairing))};
  for (const int number : {field.characteristic(), curve.genus(), curve.b, field.degree(), 1}) {
    command.push_back(std::to_string(number));
  }
  for (const auto& [exponent, sign] : field.terms()) {
    command.insert(command.end(), {std::to_string(exponent), std::to_string(sign)});
  }
  return std::make_unique<ReferenceWorker>(curve, Command{command.front(), command}, threads);
}

double measure_unit() {
  std::array<std::uint8_t, sizeof(double)> answer{};
  const std::string program = locate_program();
  ChildProcess({program, {program, "unit-v1"}}).receive(answer);
  return std::bit_cast<double>(answer);
}

}  // namespace pairbatch
