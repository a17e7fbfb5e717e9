// BLS12-381 and BN254, and their pairings from the definitions in docs/maths-prime-field.md.
#pragma once

#include <string_view>
#include <utility>

#include "reference/prime_extension.hpp"
#include "reference/weierstrass.hpp"

namespace pairbatch::reference {

class PrimeCurve {
 public:
  using Pair = std::pair<Point<Fp>, Point<Fp2>>;

  // Makes its prime NTL's current one. Throws std::invalid_argument for an unknown name.
  explicit PrimeCurve(std::string_view name);

  [[nodiscard]] bool is_bn() const { return parameters_.is_bn; }
  [[nodiscard]] const NTL::ZZ& z() const { return parameters_.z; }
  [[nodiscard]] const NTL::ZZ& r() const { return parameters_.r; }

  // The curve that holds G1, or over GF(p^2) the twist that holds G2.
  template <class K>
  [[nodiscard]] const Weierstrass<K>& over() const {
    return std::get<Weierstrass<K>>(curves_);
  }

  // Untwists, raises the coordinates to the power p, and twists again.
  [[nodiscard]] Point<Fp2> psi(const Point<Fp2>& point) const;

  // Both take points whose order divides r. A value is in the stated basis; an unknown name throws
  // std::invalid_argument.
  [[nodiscard]] std::vector<Fp> pair(std::string_view name, const Pair& pair) const;
  [[nodiscard]] bool product_is_one(std::span<const Pair> pairs) const;

 private:
  struct Parameters {
    bool is_bn;
    NTL::ZZ z;
    NTL::ZZ r;
    long b;
    long n;      // w^6 = n + u
    long twist;  // the twist's constant term is b w^(6 twist), with 1 or -1
  };

  static Parameters enter_field_of(std::string_view name);

  // (x w^(2 sign), y w^(3 sign)).
  template <class K>
  [[nodiscard]] Point<Fp12> scaled(const Point<K>& point, long sign) const;
  [[nodiscard]] Fp12 miller_value(std::string_view name, const Pair& pair) const;
  [[nodiscard]] Fp12 final_power(Fp12 value) const;

  Parameters parameters_;
  PrimeExtension extension_;
  std::pair<Weierstrass<Fp>, Weierstrass<Fp2>> curves_;
};

}  // namespace pairbatch::reference
