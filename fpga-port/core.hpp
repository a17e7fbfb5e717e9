// What both legs of the port are built for: a field, and the digit of the serial multiplier.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kernels/compiler/field.hpp"

namespace pairbatch::fpga {

struct Core {
  static constexpr int usual_digit = 16;
  static constexpr int largest_digit = 32;

  // Throws std::invalid_argument unless the digit is from 1 to largest_digit.
  Core(Field its_field, int its_digit);

  // The cycles of a product.
  [[nodiscard]] int steps() const { return (field.degree() + digit - 1) / digit; }

  // Without one, a root is m - 1 Frobenius maps.
  [[nodiscard]] bool has_root_unit() const { return !root.empty(); }

  // Names and values, for rtl/coprocessor.v.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> verilog_parameters() const;

  Field field;
  int digit;

  // The p-th root of x and, in characteristic 3, its square, where these are sparse.
  std::vector<Field::Term> root;
  std::vector<Field::Term> root_squared;
};

// As rtl/parameters.vh describes: the exponent, with bit 15 set for the coefficient -1.
unsigned packed(const Field::Term& term);

}  // namespace pairbatch::fpga
