// Miller's algorithm as in the textbooks: binary, with every denominator kept, and every function
// monic.
#pragma once

#include "reference/distortion.hpp"
#include "reference/jacobian.hpp"

namespace pairbatch::reference {

// Evaluates functions at psi(Q), for a Q that is not the identity.
template <class F>
class Miller {
 public:
  using Element = typename F::Polynomial;

  // A divisor, and the value of the function that leads to it.
  struct Step {
    Divisor<F> divisor{};
    Element numerator{1};
    Element denominator{1};
  };

  Miller(const Jacobian<F>& jacobian, const Extension<F>& extension, const Divisor<F>& q);

  // [n]P and f_{n,P}. For a negative n, those of -n and -P.
  [[nodiscard]] Step multiple(const NTL::ZZ& n, const Divisor<F>& p) const;
  [[nodiscard]] Step add(const Step& left, const Step& right) const;
  [[nodiscard]] Element value(const Step& step) const;
  [[nodiscard]] Element vertical(const Divisor<F>& divisor) const {
    return evaluate(divisor.u, false);
  }

 private:
  // A polynomial in z, where z is a root of Q's u: one value for each of Q's points.
  using AtPoints = std::vector<Element>;

  [[nodiscard]] AtPoints times_z(const AtPoints& a) const;
  [[nodiscard]] Element determinant(std::vector<AtPoints> rows) const;

  // The product over Q's points of polynomial(X), less Y if it is asked for, made monic.
  [[nodiscard]] Element evaluate(const typename F::Polynomial& polynomial, bool less_y) const;

  const Jacobian<F>& jacobian_;
  const Extension<F>& extension_;
  typename F::Polynomial u_;
  std::vector<AtPoints> powers_of_x_;
  AtPoints y_;
};

}  // namespace pairbatch::reference
