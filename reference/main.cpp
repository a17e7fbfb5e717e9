// pairbatch-reference, which the library runs as a child process.
//
//   pair-v2 PAIRING CHARACTERISTIC GENUS B [EXPONENT COEFFICIENT]...
//       Answers each raw record on standard input with its raw result. The last arguments are the
//       terms of the modulus.
//   unit-v1
//       Writes the unit u in seconds, as one native double.
//
// The version in each name makes a mismatched pair of programs fail rather than misread.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "reference/raw_records.hpp"

namespace pairbatch::reference {
namespace {

void answer(const void* bytes, std::size_t size) {
  if (std::fwrite(bytes, size, 1, stdout) != 1 || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write an answer");
  }
}

template <class F>
void serve_pairings(const std::vector<std::string>& arguments) {
  std::vector<Term> modulus;
  for (std::size_t i = 5; i + 1 < arguments.size(); i += 2) {
    modulus.push_back({std::stol(arguments[i]), std::stol(arguments[i + 1])});
  }
  use_field<F>(modulus);
  const Curve<F> curve(std::stol(arguments[3]), std::stol(arguments[4]));
  std::vector<std::uint8_t> record(Raw<F>::record_bytes(curve));
  while (std::fread(record.data(), record.size(), 1, stdin) == 1) {
    const std::vector<std::uint8_t> result = Raw<F>::pair(curve, arguments[1], record);
    answer(result.data(), result.size());
  }
}

void report_unit() {
  constexpr int rounds = 40;
  constexpr int products = 2000;
  use_field<Binary>({{239, 1}, {81, 1}, {0, 1}});
  NTL::GF2E a = NTL::random_GF2E();
  const NTL::GF2E b = NTL::random_GF2E();
  double best = 1;
  for (int round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < products; ++i) mul(a, a, b);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    best = std::min(best, elapsed.count() / products);
  }
  answer(&best, sizeof(best));
}

}  // namespace
}  // namespace pairbatch::reference

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  using namespace pairbatch::reference;
  const bool pairs = arguments.size() >= 9 && arguments[0] == "pair-v2";
  if (pairs && arguments[2] == "2") {
    serve_pairings<Binary>(arguments);
  } else if (pairs && arguments[2] == "3") {
    serve_pairings<Ternary>(arguments);
  } else if (arguments.size() == 1 && arguments[0] == "unit-v1") {
    report_unit();
  } else {
    throw std::invalid_argument(
        "this program is run by a pairbatch of the same version; try `pairbatch pair --device "
        "reference`");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "pairbatch-reference: %s\n", error.what());
  return 2;
}
