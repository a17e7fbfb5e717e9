#include "host/workers/reference_worker.hpp"

#include <array>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/workers/child_process.hpp"

namespace pairbatch {
namespace {

namespace fs = std::filesystem;

constexpr const char* program_name = "pairbatch-reference";

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string locate_program() {
  if (const char* chosen = std::getenv("PAIRBATCH_REFERENCE")) {
    if (is_program(chosen)) return chosen;
    throw Error(ErrorCode::device_unavailable,
                fmt::format("PAIRBATCH_REFERENCE is \"{}\", which is not a program", chosen));
  }
  std::error_code ignored;
  std::vector<fs::path> folders = {fs::read_symlink("/proc/self/exe", ignored).parent_path()};
  const char* search_path = std::getenv("PATH");
  std::istringstream entries(search_path == nullptr ? "" : search_path);
  for (std::string entry; std::getline(entries, entry, ':');) folders.emplace_back(entry);
  for (const fs::path& folder : folders) {
    if (folder.is_absolute() && is_program(folder / program_name)) return folder / program_name;
  }
  throw Error(ErrorCode::device_unavailable,
              fmt::format("{} is not beside this program or on PATH; build it with NTL installed, "
                          "or set PAIRBATCH_REFERENCE",
                          program_name));
}

class ReferenceWorker final : public Worker {
 public:
  ReferenceWorker(const pairing::Curve& curve, std::vector<std::string> command,
                  std::size_t threads)
      : Worker(1, curve.record_bytes()),
        result_bytes_(curve.result_bytes()),
        command_(std::move(command)),
        children_(threads) {}

  [[nodiscard]] Capacity capacity(pairing::Shape /*shape*/) const override {
    return {1, children_.size(), children_.size()};
  }

  std::span<std::uint8_t> stage(std::size_t /*slot*/, std::size_t count) override {
    records_.resize(count * record_bytes());
    return records_;
  }

  // Each process gets one record, and starts when it is first needed. After a failure none is
  // kept, as some may owe an answer.
  std::span<const std::uint8_t> run(std::size_t /*slot*/, pairing::Shape /*shape*/,
                                    std::size_t count) override try {
    results_.resize(count * result_bytes_);
    for (std::size_t i = 0; i < count; ++i) {
      if (!children_.at(i)) children_[i] = std::make_unique<ChildProcess>(command_);
      children_[i]->send(std::span(records_).subspan(i * record_bytes(), record_bytes()));
    }
    for (std::size_t i = 0; i < count; ++i) {
      children_[i]->receive(std::span(results_).subspan(i * result_bytes_, result_bytes_));
    }
    return results_;
  } catch (const Error&) {
    for (std::unique_ptr<ChildProcess>& child : children_) child.reset();
    throw;
  }

 private:
  std::size_t result_bytes_;
  std::vector<std::string> command_;
  std::vector<std::unique_ptr<ChildProcess>> children_;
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
  return std::make_unique<ReferenceWorker>(curve, std::move(command), threads);
}

double measure_unit() {
  std::array<std::uint8_t, sizeof(double)> answer{};
  ChildProcess({locate_program(), "unit-v1"}).receive(answer);
  return std::bit_cast<double>(answer);
}

}  // namespace pairbatch
