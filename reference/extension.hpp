// GF(q^k) with no tower: polynomials over GF(q) modulo one that is irreducible over GF(p). The
// stated basis lies in GF(p^k), and linear algebra leads from its relations to that modulus.
#pragma once

#include <span>
#include <vector>

#include "reference/fields.hpp"

namespace pairbatch::reference {

// The stated basis is the one below it times each power of a new element, lowest first. That
// element to the power `degree` is a sum of terms, in each of which the exponent is an index into
// the basis.
struct Level {
  long degree;
  std::vector<Term> top_power;
};

template <class F>
class Extension {
 public:
  using Element = typename F::Polynomial;

  // With no levels, it is GF(q) itself.
  explicit Extension(std::span<const Level> levels);

  [[nodiscard]] long degree() const { return deg(modulus_); }
  [[nodiscard]] Element times(const Element& a, const Element& b) const;
  [[nodiscard]] Element quotient(const Element& a, const Element& b) const;
  [[nodiscard]] Element power(const Element& a, const NTL::ZZ& exponent) const;
  [[nodiscard]] Element frobenius(const Element& a, long count) const;  // the power q^count

  // For an even k, the power q^(k/2) - 1.
  [[nodiscard]] Element unitary(const Element& a) const;

  // The power (q^k - 1)/order.
  [[nodiscard]] Element reduced(const Element& a, const NTL::ZZ& order) const;

  [[nodiscard]] std::vector<typename F::Element> in_stated_basis(const Element& a) const;

  // A short list is an element of a lower level.
  [[nodiscard]] Element from_stated_basis(std::span<const typename F::Element> coefficients) const;
  [[nodiscard]] Element basis(long index) const;

 private:
  typename F::Modulus modulus_;
  typename F::PrimeMatrix to_stated_basis_;
  typename F::PrimeMatrix from_stated_basis_;
};

}  // namespace pairbatch::reference
