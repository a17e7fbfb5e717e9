// NTL as the judge of field arithmetic.
#pragma once

#include <random>

#include "kernels/gf2m/field.hpp"
#include "reference/raw_records.hpp"

namespace pairbatch::testing {

inline void use_field(const gf2m::BinaryField& field) {
  std::vector<long> exponents(field.taps().begin(), field.taps().end());
  exponents.push_back(field.degree());
  reference::use_field(exponents);
}

// Uniform bits rarely fill a limb, empty one, or stop at its edge, which is where carries between
// limbs and reductions go wrong. So most elements are drawn from skewed patterns.
inline NTL::GF2E skewed_element(std::mt19937_64& random) {
  const auto degree = static_cast<std::uint64_t>(NTL::GF2E::degree());
  const std::uint64_t pattern = random() % 10;
  const std::uint64_t place = random() % degree;
  const std::uint64_t limbs = random();
  NTL::GF2X element;
  bool in_run = false;
  for (std::uint64_t i = 0; i < degree; ++i) {
    const std::uint64_t coin = random();
    if (coin % 24 == 0) in_run = !in_run;
    const std::array choices = {
        false,           true,         i == 0,         i == place,
        in_run,          i >= place,   coin % 16 == 0, (limbs >> i / 64) % 2 == 0,
        i + 1 == degree, coin % 2 == 0};
    if (choices.at(pattern)) SetCoeff(element, static_cast<long>(i));
  }
  return NTL::conv<NTL::GF2E>(element);
}

}  // namespace pairbatch::testing
