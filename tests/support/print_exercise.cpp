// Stands in for pairbatch-generate, so that the printer is tested on every instruction.

#include <fstream>

#include "kernels/gf2m/clmul_source.hpp"
#include "kernels/pairing/curves.hpp"
#include "tests/support/exercise.hpp"

int main(int argc, char** argv) {
  using namespace pairbatch;
  if (argc != 4) return 1;
  const Field& field = pairing::find_curve(argv[2])->field;
  std::ofstream file(argv[3]);
  file << gf2m::clmul_printed_source(field, testing::exercise_program(field)) << std::flush;
  return file ? 0 : 1;
}
