// Miller's algorithm as in the textbooks: binary, with every denominator kept.
#pragma once

#include "reference/extension.hpp"
#include "reference/jacobian.hpp"

namespace pairbatch::reference {

// Evaluates functions at psi(Q), for a Q that is not the identity.
class Miller {
 public:
  using Element = Extension::Element;

  // A divisor, and the value of the function that leads to it.
  struct Step {
    Divisor divisor{};
    Element numerator{1};
    Element denominator{1};
  };

  Miller(const Jacobian& jacobian, const Extension& extension, const Divisor& q);

  // [n]P and f_{n,P}. For a negative n, those of -n and -P.
  [[nodiscard]] Step multiple(const NTL::ZZ& n, const Divisor& p) const;
  [[nodiscard]] Step add(const Step& left, const Step& right) const;
  [[nodiscard]] Element value(const Step& step) const;

 private:
  // c0 + c1 z, where z is a root of Q's u: one value for each of Q's points.
  struct AtPoints {
    Element c0;
    Element c1;
  };

  [[nodiscard]] AtPoints times_z(const AtPoints& a) const;

  // The product over Q's points of polynomial(X), plus Y if it is asked for.
  [[nodiscard]] Element evaluate(const NTL::GF2EX& polynomial, bool plus_y) const;

  const Jacobian& jacobian_;
  const Extension& extension_;
  NTL::GF2EX u_;
  std::vector<AtPoints> powers_of_x_;
  AtPoints y_;
};

}  // namespace pairbatch::reference
