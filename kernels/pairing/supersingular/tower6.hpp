// GF(q^6) for q = 3^m with m prime to 6, as GF(q^2)[rho] / (rho^3 - rho - b) over
// GF(q^2) = GF(q)[sigma] / (sigma^2 + 1). The sign b is the curve's.
//
// There are no sparse products here. The tracer folds coefficients that are 0, 1 or -1.
#pragma once

#include <tuple>

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing::ternary {

// re + im sigma.
template <class F>
struct Gaussian {
  F re = 0;
  F im = 0;

  auto parts() { return std::tie(re, im); }
};

// c0 + c1 rho + c2 rho^2. With coefficients in GF(q), this is the subfield GF(q^3).
template <class Coefficient>
struct InRho {
  Coefficient c0{};
  Coefficient c1{};
  Coefficient c2{};

  auto parts() { return std::tie(c0, c1, c2); }
};

// F is Fq, or Fqn<5> for a trace-zero group.
template <class F>
class Tower6 {
 public:
  using Fq6 = InRho<Gaussian<F>>;

  Tower6(int m, int b) : m_(m), b_(b) {}

  [[nodiscard]] Fq6 product(const Fq6& x, const Fq6& y) const;  // 15M

  // Raises each coefficient to the power 3^n, and leaves sigma and rho.
  [[nodiscard]] static Fq6 coefficients_to_the(const Fq6& x, int n);

  // x^(3^n), for any integer n: 6|n| cubes or roots.
  [[nodiscard]] Fq6 frobenius(const Fq6& x, int n) const;

  // x^(q^n): additions only. The power q^3 is the conjugate.
  [[nodiscard]] Fq6 power_q(const Fq6& x, int n) const;

  // x^(q^3 - 1), whose inverse is its conjugate. Cost: 42M + I.
  [[nodiscard]] Fq6 unitary_part(const Fq6& x) const;

  // u^(q + 1), for a unitary u. Cost: 9M.
  [[nodiscard]] Fq6 unitary_power_q_plus_1(const Fq6& u) const;

 private:
  int m_;
  int b_;
};

}  // namespace pairbatch::pairing::ternary
