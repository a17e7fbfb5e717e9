// GF(q^k) for k = 4, 6 or 12, as polynomials over GF(q) modulo one that is irreducible over GF(p).
// The stated basis and the distortion map's constants lie in GF(p^k), and are found by search.
#pragma once

#include <vector>

#include "reference/fields.hpp"

namespace pairbatch::reference {

template <class F>
class Extension {
 public:
  using Element = typename F::Polynomial;

  // psi(x, y) = (x_sign x + x_shift, y_factor y + the polynomial y_shift at x).
  struct Distortion {
    long x_sign = 1;
    Element x_shift{};
    Element y_factor{1};
    std::vector<Element> y_shift{};  // lowest coefficient first
  };

  // For the curve of this genus and constant term.
  Extension(long genus, long b);

  [[nodiscard]] long degree() const { return deg(modulus_); }
  [[nodiscard]] Element times(const Element& a, const Element& b) const;
  [[nodiscard]] Element quotient(const Element& a, const Element& b) const;
  [[nodiscard]] Element power(const Element& a, const NTL::ZZ& exponent) const;
  [[nodiscard]] Element conjugate(const Element& a) const;  // the power q^(k/2)
  [[nodiscard]] std::vector<typename F::Element> in_stated_basis(const Element& a) const;
  [[nodiscard]] const Distortion& distortion() const { return distortion_; }

 private:
  typename F::Modulus modulus_;
  typename F::PrimeMatrix to_stated_basis_;
  Distortion distortion_;
};

}  // namespace pairbatch::reference
