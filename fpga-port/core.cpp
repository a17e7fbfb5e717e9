#include "fpga-port/core.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "kernels/compiler/frobenius_matrix.hpp"

namespace pairbatch::fpga {
namespace {

constexpr std::size_t most_terms = 16;

// The image of x^exponent, highest term first.
std::vector<Field::Term> column(const LinearMap& map, int exponent) {
  std::vector<Field::Term> terms;
  for (std::size_t row = map.size(); row-- > 0;) {
    for (const Field::Term& entry : map[row]) {
      if (entry.exponent == exponent) terms.push_back({static_cast<int>(row), entry.coefficient});
    }
  }
  return terms;
}

std::string verilog_list(const std::vector<Field::Term>& terms) {
  std::string digits;
  for (const Field::Term& term : terms) digits.insert(0, fmt::format("{:04x}", packed(term)));
  return "256'h" + (digits.empty() ? "0" : digits);
}

}  // namespace

Core::Core(Field its_field, int its_digit) : field(std::move(its_field)), digit(its_digit) {
  if (field.is_prime()) throw std::invalid_argument("the FPGA port has no prime fields");
  if (field.characteristic() > 3) {
    throw std::invalid_argument("the FPGA port has only characteristics 2 and 3");
  }
  if (digit < 1 || digit > largest_digit) {
    throw std::invalid_argument(fmt::format("the digit size must be from 1 to {}", largest_digit));
  }
  // A binary program takes roots wherever the field has the instruction.
  if (field.characteristic() == 2 ? !field.has_root_instruction() : !has_sparse_roots(field))
    return;
  const LinearMap roots = root_matrix(field);
  root = column(roots, 1);
  if (field.characteristic() == 3) root_squared = column(roots, 2);
  if (root.size() > most_terms || root_squared.size() > most_terms) root = root_squared = {};
}

std::vector<std::pair<std::string, std::string>> Core::verilog_parameters() const {
  return {{"CHARACTERISTIC", std::to_string(field.characteristic())},
          {"DEGREE", std::to_string(field.degree())},
          {"DIGIT", std::to_string(digit)},
          {"MODULUS_TERMS", std::to_string(field.terms().size())},
          {"MODULUS", verilog_list(field.terms())},
          {"ROOT_TERMS", std::to_string(root.size())},
          {"ROOT", verilog_list(root)},
          {"ROOT_SQUARED_TERMS", std::to_string(root_squared.size())},
          {"ROOT_SQUARED", verilog_list(root_squared)}};
}

unsigned packed(const Field::Term& term) {
  return static_cast<unsigned>(term.exponent) | (term.coefficient < 0 ? 0x8000U : 0);
}

}  // namespace pairbatch::fpga
