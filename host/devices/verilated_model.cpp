#include "host/devices/verilated_model.hpp"

#include <sys/mman.h>

#include <array>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/support/child_process.hpp"
#include "host/support/embedded_files.hpp"

namespace pairbatch::fpga {
namespace {

namespace fs = std::filesystem;

// Verilator finds the other modules by their names.
constexpr std::array rtl_files = {"accumulator.v",    "coprocessor.v", "frobenius.v",
                                  "frobenius_root.v", "multiplier.v",  "opcodes.vh",
                                  "parameters.vh",    "polynomial.vh", "record_port.v",
                                  "reducer.v",        "sequencer.v",   "testbench.cpp"};

std::string_view rtl_file(std::string_view name) {
  return embedded_file(fmt::format("fpga-port/rtl/{}", name));
}

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fs::temp_directory_path() / "pairbatch-XXXXXX") {
    if (mkdtemp(path_.data()) != nullptr) return;
    throw Error(ErrorCode::device_failed, fmt::format("cannot make the folder {}", path_));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string operator/(std::string_view name) const { return fs::path(path_) / name; }

 private:
  std::string path_;
};

std::string compile(std::vector<std::string> command) {
  const TemporaryFolder folder;
  for (const char* name : rtl_files) std::ofstream(folder / name) << rtl_file(name);
  command.insert(command.end(), {"--Mdir", folder / "build", "-y", folder / "",
                                 folder / "coprocessor.v", folder / "testbench.cpp"});
  ChildProcess::run_to_end({"Verilator", std::move(command)});
  std::ostringstream program;
  program << std::ifstream(folder / "build/Vcoprocessor", std::ios::binary).rdbuf();
  return std::move(program).str();
}

}  // namespace

// A file in memory leaves nothing behind, however this process ends.
VerilatedModel::VerilatedModel(const std::string& verilator, const Core& core, const Notify& notify)
    : file_(memfd_create("coprocessor", MFD_CLOEXEC)) {
  std::vector<std::string> command = {verilator, "--cc",       "--exe",      "--build",
                                      "-j",      "0",          "-O3",        "--unroll-count",
                                      "4096",    "-Wno-fatal", "-MAKEFLAGS", "OPT_FAST=-O2"};
  for (const auto& [name, value] : core.verilog_parameters()) {
    command.push_back(fmt::format("-G{}={}", name, value));
  }
  std::string source;
  for (const char* name : rtl_files) source += rtl_file(name);
  const std::string options = fmt::to_string(fmt::join(command, " "));
  const std::string version = ChildProcess::run_to_end({"Verilator", {verilator, "--version"}});
  const KernelCache::Key key{source, options, version};
  const KernelCache cache(KernelCache::default_directory());

  std::optional<std::string> program = cache.find(key);
  if (!program) {
    notify(fmt::format("compiling the coprocessor for {} with Verilator", core.field.short_name()));
    program = compile(command);
    cache.store_or_complain(key, *program, notify);
  }
  if (write(file_.get(), program->data(), program->size()) != std::ssize(*program)) {
    throw Error(ErrorCode::device_failed, "cannot hold the simulator in memory");
  }
}

std::string VerilatedModel::path() const { return fmt::format("/proc/self/fd/{}", file_.get()); }

}  // namespace pairbatch::fpga
