// The subgroup of GF(q^k) whose order is Phi(q), for the k-th cyclotomic polynomial Phi. It holds
// every pairing's values.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "kernels/algebra/extension_field.hpp"
#include "kernels/algebra/windows.hpp"

namespace pairbatch::pairing {

// Lowest coefficient first.
std::vector<mpz_class> cyclotomic_polynomial(std::uint32_t k);
mpz_class value_of(const std::vector<mpz_class>& polynomial, const mpz_class& x);

// For any f but 0.
Mask is_cyclotomic(const Fqk& f);

// The group of windows.hpp, over GF(p), through routines. If the tower's top level has an odd
// degree, the elements may be any in the field, as long as none is negated.
struct Cyclotomic {
  static Fqk add(const Fqk& f, const Fqk& g);
  static Fqk negative(const Fqk& f) { return other_conjugates(f); }
  static Fqk shifted(const Fqk& f, int times);
  static Fqk mapped(const Fqk& f, int times) { return power_q(f, times); }

  static WindowRules rules(const Fqk& f) {
    return {.addition = 2, .can_negate = f.ring()->degree() == 2};
  }
  static Fqk power(const Fqk& f, const mpz_class& exponent) {
    return multiple_by_windows(Cyclotomic(), f, exponent, rules(f));
  }
};

}  // namespace pairbatch::pairing
