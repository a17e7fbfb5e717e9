// As pairbatch-generate, for kernels that only the tests have: the printed one of the tests'
// exercise, and the montgomery engine for a prime that is named by its bits.

#include <fmt/os.h>

#include "kernels/gf2m/clmul_source.hpp"
#include "kernels/gfp/engine_source.hpp"
#include "kernels/pairing/curves.hpp"
#include "tests/support/exercise.hpp"

namespace pairbatch {
namespace {

std::string source_of(std::string_view engine, const std::string& name) {
  if (engine == "exercise") {
    const Field& field = pairing::find_curve(name)->field;
    return gf2m::clmul_printed_source(field, testing::exercise_program(field));
  }
  const Field field = testing::field_of_largest_prime(std::stoi(name));
  return montgomery_source(
      field, engine.ends_with("wide") ? gfp::Layout::wide(field) : gfp::Layout::narrow(field));
}

}  // namespace
}  // namespace pairbatch

int main(int argc, char** argv) try {
  if (argc != 4) return 1;
  fmt::output_file(argv[3]).print("{}", pairbatch::source_of(argv[1], argv[2]));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
