#include "host/devices/verilated_model.hpp"

#include <array>

#include <fmt/format.h>

#include "host/support/child_process.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch::fpga {
namespace {

// Verilator finds the other modules by their names.
constexpr std::array rtl_files = {"accumulator.v",    "coprocessor.v", "frobenius.v",
                                  "frobenius_root.v", "multiplier.v",  "opcodes.vh",
                                  "parameters.vh",    "polynomial.vh", "record_port.v",
                                  "reducer.v",        "sequencer.v",   "testbench.cpp"};

std::string_view rtl_file(std::string_view name) {
  return embedded_file(fmt::format("fpga-port/rtl/{}", name));
}

std::string compile(std::vector<std::string> command) {
  const TemporaryFolder folder;
  for (const char* name : rtl_files) folder.write(name, rtl_file(name));
  command.insert(command.end(), {"--Mdir", folder / "build", "-y", folder / "",
                                 folder / "coprocessor.v", folder / "testbench.cpp"});
  ChildProcess::run_to_end({"Verilator", std::move(command)});
  return folder.read("build/Vcoprocessor");
}

}  // namespace

MemoryFile verilated_model(const std::string& verilator, const Core& core, const Notify& notify) {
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
  const KernelCache cache(KernelCache::default_directory());
  return MemoryFile(cache.find_or_make({source, options, version}, notify, [&] {
    notify(fmt::format("compiling the coprocessor for {} with Verilator", core.field.short_name()));
    return compile(command);
  }));
}

}  // namespace pairbatch::fpga
