// Square roots of fractions, with no inversion.
#pragma once

#include "kernels/algebra/prime_constants.hpp"

namespace pairbatch::pairing::prime {

// For a positive exponent.
Fq power(Fq a, const mpz_class& exponent);

template <class F>
struct Root {
  Mask is_square;
  F value;  // of the fraction if it is a square, and otherwise of the non-square times it
};

// The denominator is not 0. Cost: one power in GF(p), or two.
Root<Fq> root_of_ratio(Fq numerator, Fq denominator, const Constant& non_square);
Root<Fp2> root_of_ratio(const Fp2& numerator, const Fp2& denominator, const Constant& non_square);

// The value means nothing unless `a` is a square.
Root<Fq> square_root(Fq a);
Root<Fp2> square_root(const Fp2& a);

}  // namespace pairbatch::pairing::prime
