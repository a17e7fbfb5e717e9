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

class ReferenceProcess final : public Worker {
 public:
  explicit ReferenceProcess(std::vector<std::string> command) : command_(std::move(command)) {}

  // The process starts with the first record, so threads that get none cost nothing.
  void drain(SharedBatch& batch) override {
    for (Slice slice = batch.take(1); slice.count > 0; slice = batch.take(1)) {
      auto child = child_ ? std::move(child_) : std::make_unique<ChildProcess>(command_);
      child->send(slice.records);
      child->receive(slice.results);
      child_ = std::move(child);  // one that failed is not kept
    }
  }

 private:
  std::vector<std::string> command_;
  std::unique_ptr<ChildProcess> child_;
};

}  // namespace

std::vector<FoundDevice> find_reference() {
  try {
    locate_program();
    return {{.info = {
                 .name = std::string(reference_name),
                 .available = true,
                 .description = "Miller's algorithm on NTL, sharing no arithmetic with the engines",
                 .variants = {"textbook"}}}};
  } catch (const Error& error) {
    return {FoundDevice::missing(std::string(reference_name), error.what())};
  }
}

std::unique_ptr<Worker> make_reference_worker(const pairing::Curve& curve, pairing::Pairing pairing,
                                              std::size_t threads) {
  std::vector<std::string> command = {locate_program(), "pair-v1", std::string(name_of(pairing)),
                                      std::to_string(curve.b),
                                      std::to_string(curve.field.degree())};
  for (const int tap : curve.field.taps()) command.push_back(std::to_string(tap));
  auto team = std::make_unique<Team>();
  for (std::size_t i = 0; i < threads; ++i) team->add(std::make_unique<ReferenceProcess>(command));
  return team;
}

double measure_unit() {
  std::array<std::uint8_t, sizeof(double)> answer{};
  ChildProcess({locate_program(), "unit-v1"}).receive(answer);
  return std::bit_cast<double>(answer);
}

}  // namespace pairbatch
