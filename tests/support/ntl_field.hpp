// NTL as the judge of field arithmetic.
#pragma once

#include <random>

#include "kernels/compiler/field.hpp"
#include "reference/raw_records.hpp"

namespace pairbatch::testing {

using reference::Raw;

// Makes the field NTL's current one, and calls the function with the reference's types for it.
template <class F, class Function>
auto in_field_as(const Field& field, const Function& function) {
  std::vector<reference::Term> modulus = {{field.degree(), 1}};
  for (const auto& [exponent, coefficient] : field.terms())
    modulus.push_back({exponent, coefficient});
  reference::use_field<F>(modulus);
  return function(F());
}

// In characteristic 2 or 3.
template <class Function>
auto in_field(const Field& field, const Function& function) {
  return field.characteristic() == 2 ? in_field_as<reference::Binary>(field, function)
                                     : in_field_as<reference::Ternary>(field, function);
}

// The same in any small characteristic.
template <class Function>
auto in_any_field(const Field& field, const Function& function) {
  if (field.characteristic() == 5) return in_field_as<reference::Odd<5>>(field, function);
  if (field.characteristic() == 7) return in_field_as<reference::Odd<7>>(field, function);
  return in_field(field, function);
}

// Uniform digits rarely fill a limb, empty one, or stop at its edge, which is where carries between
// limbs and reductions go wrong. So most elements are drawn from skewed patterns.
template <class F>
typename F::Element skewed_element(std::mt19937_64& random) {
  const auto degree = static_cast<std::uint64_t>(F::Element::degree());
  const std::uint64_t pattern = random() % 10;
  const std::uint64_t place = random() % degree;
  const std::uint64_t limbs = random();
  const std::uint64_t signs = random() % 4;  // all positive, all negative, or mixed
  typename F::PrimePolynomial element;
  bool in_run = false;
  for (std::uint64_t i = 0; i < degree; ++i) {
    const std::uint64_t coin = random();
    if (coin % 24 == 0) in_run = !in_run;
    const std::array choices = {false,           true,
                                i == 0,          i == place,
                                in_run,          i >= place,
                                coin % 16 == 0,  (limbs >> i / 64) % 2 == 0,
                                i + 1 == degree, coin % 3 < F::p - 1};
    const bool is_negative = signs < 2 ? signs == 1 : coin >> 63 == 1;
    const auto size = static_cast<long>(signs < 2 ? 1 : 1 + (coin >> 40) % (F::p / 2));
    if (choices.at(pattern)) SetCoeff(element, static_cast<long>(i), is_negative ? -size : size);
  }
  return NTL::conv<typename F::Element>(element);
}

}  // namespace pairbatch::testing
