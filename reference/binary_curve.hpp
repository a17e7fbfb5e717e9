// The supersingular curves of genus 1 and 2 over GF(2^m), and their pairings from the definitions.
// Nothing here is shared with kernels/, and each exponent is taken as one plain power.
#pragma once

#include <string_view>
#include <vector>

#include "reference/miller.hpp"

namespace pairbatch::reference {

// Makes NTL's current field the one modulo 1 plus the powers of x with these exponents.
void use_field(const std::vector<long>& exponents);

// y^2 + y = x^3 + x + b, or x^5 + x^3 + b, over the current field.
class BinaryCurve {
 public:
  BinaryCurve(long genus, long b);

  [[nodiscard]] const Jacobian& jacobian() const { return jacobian_; }

  // In the stated basis. Throws std::invalid_argument for an unknown name.
  [[nodiscard]] std::vector<NTL::GF2E> pair(std::string_view name, const Divisor& p,
                                            const Divisor& q) const;

 private:
  [[nodiscard]] Extension::Element evaluate(std::string_view name, const Divisor& p,
                                            const Miller& miller) const;

  Jacobian jacobian_;
  Extension extension_;
};

}  // namespace pairbatch::reference
