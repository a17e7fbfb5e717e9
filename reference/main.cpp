// pairbatch-reference, which the library runs as a child process.
//
//   pair-v1 PAIRING GENUS B EXPONENT...
//       Answers each raw record on standard input with its raw result. The exponents are the
//       modulus's, other than 0.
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

void serve_pairings(const std::vector<std::string>& arguments) {
  std::vector<long> exponents;
  for (std::size_t i = 4; i < arguments.size(); ++i) exponents.push_back(std::stol(arguments[i]));
  use_field(exponents);
  const BinaryCurve curve(std::stol(arguments[2]), std::stol(arguments[3]));
  std::vector<std::uint8_t> record(record_bytes(curve));
  while (std::fread(record.data(), record.size(), 1, stdin) == 1) {
    const std::vector<std::uint8_t> result = pair_record(curve, arguments[1], record);
    answer(result.data(), result.size());
  }
}

void report_unit() {
  constexpr int rounds = 40;
  constexpr int products = 2000;
  use_field({239, 81});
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
  if (arguments.size() >= 5 && arguments[0] == "pair-v1") {
    pairbatch::reference::serve_pairings(arguments);
  } else if (arguments.size() == 1 && arguments[0] == "unit-v1") {
    pairbatch::reference::report_unit();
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
