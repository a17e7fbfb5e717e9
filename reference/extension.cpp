#include "reference/extension.hpp"

#include <stdexcept>

namespace pairbatch::reference {
namespace {

using NTL::GF2X;

GF2X with_bits(long bits) {
  GF2X polynomial;
  for (long i = 0; bits >> i != 0; ++i) SetCoeff(polynomial, i, bits >> i & 1);
  return polynomial;
}

// Any root serves: choosing another is an automorphism that fixes GF(q).
GF2X solve(long left_side_bits, const GF2X& right_side, const GF2X& modulus) {
  for (long bits = 0; bits < 1L << deg(modulus); ++bits) {
    if (IsZero(CompMod(with_bits(left_side_bits), with_bits(bits), modulus) - right_side) != 0) {
      return with_bits(bits);
    }
  }
  throw std::logic_error("a basis relation has no solution");
}

}  // namespace

Extension::Extension(long genus) {
  const GF2X modulus = with_bits(genus == 1 ? 0b10011 : 0b1000000001001);
  const auto lift = [&](const GF2X& a) { return NTL::conv<Element>(a % modulus); };
  build(modulus_, NTL::conv<Element>(modulus));

  // The basis is the powers of `first`, then each of those times `second`.
  GF2X first;
  GF2X second;
  if (genus == 1) {
    const GF2X s = first = solve(0b111, GF2X(0), modulus);
    const GF2X t = second = solve(0b110, s, modulus);
    x_shift_ = lift(s * s);
    y_shift_ = {lift(t), lift(s)};
  } else {
    const GF2X w = first = solve(0b1101101, GF2X(0), modulus);
    const GF2X s0 = second = solve(0b110, (NTL::power(w, 5) + NTL::power(w, 3)) % modulus, modulus);
    x_shift_ = lift(w);
    y_shift_ = {lift(s0), lift(NTL::power(w, 4) + w * w), lift(NTL::power(w, 4) + 1)};
  }
  const long k = degree();
  NTL::mat_GF2 basis(NTL::INIT_SIZE, k, k);
  for (long i = 0; i < k; ++i) {
    VectorCopy(basis[i], NTL::power(first, i % (k / 2)) * NTL::power(second, i / (k / 2)) % modulus,
               k);
  }
  to_stated_basis_ = inv(basis);
}

Extension::Element Extension::times(const Element& a, const Element& b) const {
  return &a == &b ? SqrMod(a, modulus_) : MulMod(a, b, modulus_);
}

Extension::Element Extension::quotient(const Element& a, const Element& b) const {
  return times(a, InvMod(b, modulus_.val()));
}

Extension::Element Extension::power(const Element& a, const NTL::ZZ& exponent) const {
  return PowerMod(a, exponent, modulus_);
}

std::vector<NTL::GF2E> Extension::in_stated_basis(const Element& a) const {
  std::vector<NTL::GF2E> coefficients;
  for (long j = 0; j < degree(); ++j) {
    NTL::GF2E& sum = coefficients.emplace_back();
    for (long i = 0; i < degree(); ++i) sum += coeff(a, i) * to_stated_basis_.get(i, j);
  }
  return coefficients;
}

}  // namespace pairbatch::reference
