// What is fuzzed. Each target gives any bytes to our code and to an independent judge.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace pairbatch::fuzz {

struct Target {
  std::function<void(std::string_view bytes)> test;  // throws if the two disagree
  std::vector<std::string> seeds;
};

Target json_lines();
Target record_bounds();
Target served_files();
Target encodings();
Target proofs();
Target raw_headers();
Target curve_descriptions();
Target key_files();
Target raw_records();
Target compressed_elements();
Target claims();
Target checks();

struct NamedTarget {
  const char* name;
  Target (*make)();
};

inline constexpr std::array<NamedTarget, 12> targets = {
    {{"json_lines", json_lines},
     {"record_bounds", record_bounds},
     {"served_files", served_files},
     {"encodings", encodings},
     {"proofs", proofs},
     {"raw_headers", raw_headers},
     {"curve_descriptions", curve_descriptions},
     {"key_files", key_files},
     {"raw_records", raw_records},
     {"compressed_elements", compressed_elements},
     {"claims", claims},
     {"checks", checks}}};

// A kernel takes one path whatever its input, so the fuzzer is told of each outcome instead.
void count_outcome(std::size_t variant, std::uint8_t outcome);

inline void insist(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + promise);
}

}  // namespace pairbatch::fuzz
