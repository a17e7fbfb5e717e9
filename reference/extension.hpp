// GF(q^k) for k = 4 or 12, as polynomials over GF(q) modulo one that is irreducible over GF(2).
// The stated basis and the distortion map's constants lie in GF(2^k), and are found by search.
#pragma once

#include <vector>

#include <NTL/GF2EX.h>
#include <NTL/mat_GF2.h>

namespace pairbatch::reference {

class Extension {
 public:
  using Element = NTL::GF2EX;

  explicit Extension(long genus);

  [[nodiscard]] long degree() const { return deg(modulus_); }
  [[nodiscard]] Element times(const Element& a, const Element& b) const;
  [[nodiscard]] Element quotient(const Element& a, const Element& b) const;
  [[nodiscard]] Element power(const Element& a, const NTL::ZZ& exponent) const;
  [[nodiscard]] std::vector<NTL::GF2E> in_stated_basis(const Element& a) const;

  // psi(x, y) = (x + x_shift, y + the polynomial y_shift at x).
  [[nodiscard]] const Element& x_shift() const { return x_shift_; }
  [[nodiscard]] const std::vector<Element>& y_shift() const { return y_shift_; }

 private:
  NTL::GF2EXModulus modulus_;
  NTL::mat_GF2 to_stated_basis_;
  Element x_shift_;
  std::vector<Element> y_shift_;  // lowest coefficient first
};

}  // namespace pairbatch::reference
