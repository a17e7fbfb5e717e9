#include "host/devices/fpga/verilated_model.hpp"

#include <array>

#include <fmt/format.h>

#include "host/devices/common/cached_compiler.hpp"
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
  std::optional<MemoryFile> model;
  load_or_compile({.key = {source, options, version},
                   .title = "the coprocessor for " + core.field.short_name(),
                   .compiler = "Verilator",
                   .require_compiler = [] {},
                   .compile = [&] { return compile(command); },
                   .load = [&](const std::string& program) { model.emplace(program); }},
                  notify);
  return model.value();
}

}  // namespace pairbatch::fpga
