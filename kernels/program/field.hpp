#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pairbatch {

// GF(p^m) for p = 2 or 3, in the polynomial basis of a monic modulus.
//
// An element is encoded as a big-endian integer, with digit_bits() for each coefficient.
class Field {
 public:
  // A term of the modulus, whose coefficient is 1 or -1.
  struct Term {
    int exponent;
    int sign;
  };

  // The modulus is x^degree + the sum of x^t over the taps + 1. All of these exponents must be
  // odd (see gf2m/sliced_frobenius.h). Both functions throw std::invalid_argument.
  static Field binary(int degree, const std::vector<int>& taps);

  // The modulus is x^degree + the terms.
  static Field ternary(int degree, std::vector<Term> terms);

  [[nodiscard]] int characteristic() const { return characteristic_; }
  [[nodiscard]] int degree() const { return degree_; }

  // Those below the leading one, falling to the constant.
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

  // As in "GF(3)[x]/(x^97 + x^12 + 2)".
  [[nodiscard]] std::string name() const;

  // As in "GF(3^97)".
  [[nodiscard]] std::string short_name() const;

  [[nodiscard]] int digit_bits() const { return characteristic_ - 1; }
  [[nodiscard]] std::uint32_t bytes() const {
    return static_cast<std::uint32_t>(degree_ * digit_bits() + 7) / 8;
  }

  // The bits of the first byte that an element may use.
  [[nodiscard]] std::uint8_t top_bits() const {
    return static_cast<std::uint8_t>((1 << degree_ * digit_bits() % 8) - 1);
  }

 private:
  Field(int characteristic, int degree, std::vector<Term> terms);

  int characteristic_;
  int degree_;
  std::vector<Term> terms_;
};

}  // namespace pairbatch
