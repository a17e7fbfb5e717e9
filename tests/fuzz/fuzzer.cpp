// libFuzzer's entry points. Usage: pairbatch-fuzzer --TARGET FOLDER [libFuzzer's flags]

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>

#include "tests/fuzz/targets.hpp"

namespace pairbatch::fuzz {
namespace {

constexpr std::size_t outcomes = 32;
[[gnu::section("__libfuzzer_extra_counters"), gnu::used]] std::array<std::uint8_t, 512> counters;

Target* chosen = nullptr;

}  // namespace

void count_outcome(std::size_t variant, std::uint8_t outcome) {
  ++counters.at(variant * outcomes + outcome);
}

// With no target, it lists them.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::span words(*arguments, static_cast<std::size_t>(*count));
  for (const auto& [name, make] : targets) {
    if (words.size() < 3) std::cout << name << '\n';
    if (words.size() < 3 || words[1] != std::string("--") + name) continue;
    chosen = new Target(make());
    for (int i = 0; const std::string& seed : chosen->seeds) {
      std::ofstream(std::filesystem::path(words[2]) / ("seed-" + std::to_string(i++))) << seed;
    }
    return 0;
  }
  std::exit(words.size() < 3 ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen->test({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

}  // namespace pairbatch::fuzz
