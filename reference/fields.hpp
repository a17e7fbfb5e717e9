// NTL's types for each characteristic. The rest of the reference is written once over these, and
// works in NTL's current field of that characteristic.
#pragma once

#include <vector>

#include <NTL/GF2EX.h>
#include <NTL/ZZ_pX.h>
#include <NTL/lzz_pEX.h>
#include <NTL/mat_GF2.h>
#include <NTL/mat_ZZ_p.h>
#include <NTL/mat_lzz_p.h>

namespace pairbatch::reference {

struct Binary {
  static constexpr long p = 2;
  using PrimePolynomial = NTL::GF2X;
  using PrimeMatrix = NTL::mat_GF2;
  using Element = NTL::GF2E;
  using Polynomial = NTL::GF2EX;
  using Modulus = NTL::GF2EXModulus;

  static NTL::ZZ characteristic() { return NTL::ZZ(p); }
  static NTL::ZZ size() { return Element::cardinality(); }
};

template <long small_prime>
struct Odd {
  static constexpr long p = small_prime;
  using PrimePolynomial = NTL::zz_pX;
  using PrimeMatrix = NTL::mat_zz_p;
  using Element = NTL::zz_pE;
  using Polynomial = NTL::zz_pEX;
  using Modulus = NTL::zz_pEXModulus;

  static NTL::ZZ characteristic() { return NTL::ZZ(p); }
  static NTL::ZZ size() { return Element::cardinality(); }
};

using Ternary = Odd<3>;

// GF(p) for a large p, which is known only at run time.
struct Prime {
  static constexpr long p = 0;
  using PrimePolynomial = NTL::ZZ_pX;
  using PrimeMatrix = NTL::mat_ZZ_p;
  using Element = NTL::ZZ_p;
  using Polynomial = NTL::ZZ_pX;
  using Modulus = NTL::ZZ_pXModulus;

  static NTL::ZZ characteristic() { return Element::modulus(); }
  static NTL::ZZ size() { return Element::modulus(); }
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
