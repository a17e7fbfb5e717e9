// Towers of any shape over GF(q), described while a formula is traced.
//
// Each level adjoins a root X of a monic polynomial. Its coefficients may be integers, which gives
// an extension field, or a lane's own values, which holds all the points of a divisor at once.
// There are no sparse products: coefficients that are known to be integers cost only additions.
#pragma once

#include <gmpxx.h>

#include <span>
#include <vector>

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing {

class Ring;

// An element of a ring, or with none of GF(q). Its coefficients are over GF(q), with the lowest
// level's index running fastest, so an element of a lower level is a shorter list. The two operands
// of an operation must be in one tower.
class Fqk {
 public:
  Fqk(int integer = 0) : Fqk(Fq(integer)) {}
  Fqk(Fq scalar) : coefficients_{scalar} {}

  // Pads the list with zeros, or cuts it.
  Fqk(const Ring* ring, std::vector<Fq> coefficients);

  [[nodiscard]] const Ring* ring() const { return ring_; }
  [[nodiscard]] const std::vector<Fq>& coefficients() const { return coefficients_; }
  [[nodiscard]] Fq operator[](std::size_t i) const { return coefficients_.at(i); }

  // The same element at another level, which must hold it. Loop state must be at its final level.
  [[nodiscard]] Fqk in(const Ring* ring) const { return {ring, coefficients_}; }

  // The coefficients of 1, X, X^2 and so on, one level down.
  [[nodiscard]] std::vector<Fqk> over_base() const;

  [[nodiscard]] bool is_known_zero() const;
  [[nodiscard]] bool has_known_integers() const;

  auto parts() { return std::tie(coefficients_); }

  friend Fqk operator+(const Fqk& a, const Fqk& b);
  friend Fqk operator*(const Fqk& a, const Fqk& b);
  friend Fqk operator-(const Fqk& a) { return -1 * a; }
  friend Fqk operator-(const Fqk& a, const Fqk& b) { return a + -b; }

 private:
  const Ring* ring_ = nullptr;
  std::vector<Fq> coefficients_;
};

Fqk square(const Fqk& a);
Mask is_zero(const Fqk& a);
Fqk select(Mask mask, const Fqk& if_set, const Fqk& if_clear);

// Of a polynomial, with its lowest coefficient first.
Fqk value_at(std::span<const Fqk> polynomial, const Fqk& x);

// The product of a's values at the roots X, one level down. For a degree of at most 3.
Fqk norm(const Fqk& a);

// It must outlive its elements, and the levels above it.
class Ring {
 public:
  // X^degree is the polynomial top_power, of one coefficient for each lower power.
  Ring(const Ring* base, std::vector<Fqk> top_power);

  // X^degree = constant + linear X.
  Ring(const Ring* base, std::size_t degree, const Fqk& constant, int linear = 0);

  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;

  [[nodiscard]] const Ring* base() const { return base_; }
  [[nodiscard]] std::size_t degree() const { return top_power_.size(); }
  [[nodiscard]] const std::vector<Fqk>& top_power() const { return top_power_; }
  [[nodiscard]] Fqk generator() const { return reduce({0, 1}); }

  // The element that a polynomial in X stands for.
  [[nodiscard]] Fqk reduce(std::vector<Fqk> polynomial) const;

  // Over GF(q).
  static std::size_t size_of(const Ring* ring) {
    return ring == nullptr ? 1 : ring->degree() * size_of(ring->base_);
  }

  // Kept for extension_field.cpp: entry n lists the images of the basis under the power p^(n + 1).
  mutable std::vector<std::vector<std::vector<mpz_class>>> frobenius_maps;

 private:
  const Ring* base_;
  std::vector<Fqk> top_power_;
};

}  // namespace pairbatch::pairing
