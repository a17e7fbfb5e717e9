// pairbatch-fpga writes what an FPGA's tools take. docs/fpga.md is its manual.

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "fpga-port/microcode/assembler.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/curve_option.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/output.hpp"
#include "host/devices/fpga/fpga_image.hpp"
#include "host/runtime/names.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch::fpga {
namespace {

struct Request {
  std::string curve;
  std::string pairing;
  std::string shape = "dd";
  int digit = Core::usual_digit;

  [[nodiscard]] Core core() const { return {curve_named(curve).field, digit}; }
};

std::string kernel(const Request& request) { return image_source(request.core()); }

std::string emulator_image(const Request& request) {
  return build_for_emulator(kernel(request)).image;
}

std::string parameters(const Request& request) {
  std::string lines;
  for (const auto& [name, value] : request.core().verilog_parameters()) {
    lines += fmt::format("{}={}\n", name, value);
  }
  return lines;
}

std::string microcode(const Request& request) {
  const pairing::Curve& curve = curve_named(request.curve);
  const program::Program program = pairing_program(curve, pairing_named(curve, request.pairing),
                                                   shapes_named(curve, request.shape).back());
  return fmt::format("{:05x}\n", fmt::join(assemble(request.core(), program), "\n"));
}

int run(int argc, char** argv) {
  CLI::App app("Sources, images and microcode for pairbatch's FPGA port.", "pairbatch-fpga");
  app.require_subcommand(1);
  Request request;
  std::string output = "-";
  const auto add = [&](const char* name, const char* purpose, auto make) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command
        ->add_option("--curve", request.curve,
                     "A name from `pairbatch curves`, or a file that describes one")
        ->required();
    command->add_option("--digit", request.digit,
                        "Coefficients multiplied in a cycle (default: 16)");
    command->add_option("-o,--output", output, "Default: standard output");
    return command->callback([&, make] {
      request.curve = cli::curve_from_option(request.curve);
      cli::write_text(output, make(request));
    });
  };
  add("kernel", "The OpenCL source, as one file for aoc or v++", kernel);
  add("emulator-image", "That source, compiled for --device fpga-emu", emulator_image);
  add("parameters", "The Verilog parameters of the coprocessor", parameters);
  CLI::App* assembling = add("microcode", "Its microcode, one word in hex on each line", microcode);
  assembling->add_option("--pairing", request.pairing, "Default: the curve's first");
  assembling->add_option("--shape", request.shape, "Default: dd");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& wish) {
    return app.exit(wish);
  }
  return 0;
}

}  // namespace
}  // namespace pairbatch::fpga

int main(int argc, char** argv) try {
  return pairbatch::fpga::run(argc, argv);
} catch (const std::exception& error) {
  pairbatch::cli::tell(error.what());
  return pairbatch::cli::could_not_run;
}
