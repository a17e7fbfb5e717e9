// NTL's types for each characteristic. The rest of the reference is written once over these, and
// works in NTL's current field of that characteristic.
#pragma once

#include <vector>

#include <NTL/GF2EX.h>
#include <NTL/lzz_pEX.h>
#include <NTL/mat_GF2.h>
#include <NTL/mat_lzz_p.h>

namespace pairbatch::reference {

struct Binary {
  static constexpr long p = 2;
  using PrimePolynomial = NTL::GF2X;
  using PrimeMatrix = NTL::mat_GF2;
  using Element = NTL::GF2E;
  using Polynomial = NTL::GF2EX;
  using Modulus = NTL::GF2EXModulus;
};

struct Ternary {
  static constexpr long p = 3;
  using PrimePolynomial = NTL::zz_pX;
  using PrimeMatrix = NTL::mat_zz_p;
  using Element = NTL::zz_pE;
  using Polynomial = NTL::zz_pEX;
  using Modulus = NTL::zz_pEXModulus;
};

struct Term {
  long exponent;
  long coefficient;
};

template <class F>
typename F::PrimePolynomial sum_of(const std::vector<Term>& terms) {
  typename F::PrimePolynomial sum;
  for (const auto& [exponent, coefficient] : terms) SetCoeff(sum, exponent, coefficient);
  return sum;
}

template <class F>
void use_field(const std::vector<Term>& modulus) {
  if constexpr (F::p != 2) NTL::zz_p::init(F::p);
  F::Element::init(sum_of<F>(modulus));
}

// Every polynomial over GF(p) below a degree.
template <class F>
std::vector<typename F::PrimePolynomial> polynomials_below(long degree) {
  std::vector<typename F::PrimePolynomial> all(1);
  for (long exponent = 0; exponent < degree; ++exponent) {
    for (const auto& lower : std::vector(all)) {
      for (long digit = 1; digit < F::p; ++digit)
        all.push_back(lower + sum_of<F>({{exponent, digit}}));
    }
  }
  return all;
}

}  // namespace pairbatch::reference
