// Public integers modulo the r of bls12-381 or bn254, on the host. Its time depends on their
// values.
//
// Data is kept plain, and whatever multiplies it in Montgomery form. Their product is then plain,
// so none of a blob's thousands of elements is ever converted.
#pragma once

#include <gmpxx.h>

#include <array>

#include "host/support/bytes.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

using Scalar = std::array<std::uint64_t, 4>;  // below r, with its lowest limb first
inline constexpr std::size_t scalar_bytes = sizeof(Scalar);

struct Factor {
  Scalar times_2_to_256;
};

class ScalarField {
 public:
  static const ScalarField& of(const pairing::Curve& curve);
  explicit ScalarField(const pairing::Curve& curve);

  // Both are big-endian. The first is of any 32 bytes, which may be r or more.
  static Scalar read(View bytes) {
    Scalar scalar = {};
    std::copy_n(bytes.data(), scalar_bytes, reinterpret_cast<std::uint8_t*>(scalar.data()));
    return {__builtin_bswap64(scalar[3]), __builtin_bswap64(scalar[2]),
            __builtin_bswap64(scalar[1]), __builtin_bswap64(scalar[0])};
  }
  static void append(Bytes& bytes, const Scalar& scalar);

  // Whether each 32 bytes are below r.
  [[nodiscard]] bool holds_all(View bytes) const;

  [[nodiscard]] Scalar of(const mpz_class& integer) const;
  [[nodiscard]] Scalar of(std::int64_t integer) const;
  [[nodiscard]] Factor factor(const Scalar& a) const { return {times(square_of_2_to_256_, a)}; }
  [[nodiscard]] Factor power(const mpz_class& base,
                             const mpz_class& exponent) const;  // which may be negative

  [[nodiscard]] Scalar add(const Scalar& a, const Scalar& b) const {
    return subtract(a, minus(modulus_, b).first);
  }

  // Also right if b is r.
  [[nodiscard]] Scalar subtract(const Scalar& a, const Scalar& b) const {
    auto [difference, borrow] = minus(a, b);
    Wide carry = 0;
    for (std::size_t i = 0; i < difference.size(); ++i, carry >>= 64)
      difference[i] =
          static_cast<std::uint64_t>(carry += Wide{difference[i]} + (modulus_[i] & -borrow));
    return difference;
  }

  // As r is below 2^255, no sum here needs a fifth limb.
  [[nodiscard]] Scalar times(const Factor& factor, const Scalar& b) const {
    const Scalar& a = factor.times_2_to_256;
    Scalar t = {};
#pragma GCC unroll 4
    for (const std::uint64_t limb : b) {
      Wide product = Wide{a[0]} * limb + t[0];
      const std::uint64_t quotient = static_cast<std::uint64_t>(product) * minus_inverse_;
      Wide reduced = Wide{quotient} * modulus_[0] + static_cast<std::uint64_t>(product);
#pragma GCC unroll 3
      for (std::size_t i = 1; i < t.size(); ++i) {
        product = Wide{a[i]} * limb + t[i] + static_cast<std::uint64_t>(product >> 64);
        reduced = Wide{quotient} * modulus_[i] + static_cast<std::uint64_t>(product) +
                  static_cast<std::uint64_t>(reduced >> 64);
        t[i - 1] = static_cast<std::uint64_t>(reduced);
      }
      t.back() =
          static_cast<std::uint64_t>(product >> 64) + static_cast<std::uint64_t>(reduced >> 64);
    }
    return subtract(t, modulus_);
  }
  [[nodiscard]] Factor times(const Factor& a, const Factor& b) const {
    return {times(a, b.times_2_to_256)};
  }

  const mpz_class r;

 private:
  __extension__ using Wide = unsigned __int128;

  // Modulo 2^256, and whether it borrowed.
  static std::pair<Scalar, std::uint64_t> minus(const Scalar& a, const Scalar& b) {
    Scalar difference;
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const Wide limb = Wide{a[i]} - b[i] - borrow;
      difference[i] = static_cast<std::uint64_t>(limb);
      borrow = static_cast<std::uint64_t>(limb >> 127);
    }
    return {difference, borrow};
  }

  Scalar modulus_;
  std::uint64_t minus_inverse_;  // of r, modulo 2^64
  Factor square_of_2_to_256_;

 public:
  const Factor eigenvalue;  // of G1's decomposition
};

}  // namespace pairbatch
