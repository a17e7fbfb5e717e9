// The build step that writes an engine's source for the field of a named curve.

#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

#include <fmt/os.h>

#include "kernels/gf2m/clmul_source.hpp"
#include "kernels/gfp/engine_source.hpp"
#include "kernels/gfpm/engine_source.hpp"
#include "kernels/pairing/programs.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch {
namespace {

std::string source_of(std::string_view engine, const pairing::Curve& curve) {
  const Field& field = curve.field;
  if (engine == "bitsliced") return sliced::bitsliced_source(field);
  if (engine == "montgomery-narrow") return montgomery_source(field, gfp::Layout::narrow(field));
  if (engine == "montgomery-wide") return montgomery_source(field, gfp::Layout::wide(field));
  if (engine == "digitwise") return gfpm::digitwise_source(field);
  const bool local_registers = engine.ends_with("-local");
  if (engine.starts_with("clmul-table")) return gf2m::clmul_table_source(field, local_registers);
  if (engine.starts_with("cooperative")) return sliced::cooperative_source(field, local_registers);
  if (engine == "clmul-printed") {
    return gf2m::clmul_printed_source(field, pairing_program(curve, curve.pairings().front()));
  }
  throw std::invalid_argument(fmt::format("no engine is named {}", engine));
}

}  // namespace
}  // namespace pairbatch

int main(int argc, char** argv) try {
  const auto* curve = argc == 4 ? pairbatch::pairing::find_curve(argv[2]) : nullptr;
  if (curve == nullptr) throw std::invalid_argument("the arguments are ENGINE CURVE OUTPUT");
  const std::string source = pairbatch::source_of(argv[1], *curve);
  fmt::output_file(argv[3]).print("{}", source);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "pairbatch-generate: %s\n", error.what());
  return 1;
}
