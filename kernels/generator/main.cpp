// The build step that writes one kernel's source, for the field of a named curve:
//   pairbatch-generate cpu|cuda VARIANT CURVE local|global SYMBOL OUTPUT

#include <cstdio>
#include <exception>
#include <stdexcept>

#include <fmt/os.h>

#include "kernels/codegen/engines.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {
namespace {

void generate(const std::vector<std::string>& words) {
  const pairing::Curve* curve = words.size() == 6 ? pairing::find_curve(words[2]) : nullptr;
  if (curve == nullptr) throw std::invalid_argument("see the top of kernels/generator/main.cpp");
  const auto platform = words[0] == "cuda" ? codegen::Platform::cuda : codegen::Platform::cpu;
  codegen::KernelSpec spec = {variant_named(platform, words[1]), curve->field, words[3] == "local"};
  program::Program usual;
  if (words[1] == "clmul") {
    usual = pairing_program(*curve, curve->pairings().front());
    spec.generated = &usual;
  }
  fmt::output_file(words[5]).print("{}", spec.described_source(words[4]));
}

}  // namespace
}  // namespace pairbatch

int main(int argc, char** argv) try {
  pairbatch::generate({argv + 1, argv + argc});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "pairbatch-generate: %s\n", error.what());
  return 1;
}
