// GF(p^12) = GF(p^6)[w] / (w^2 - v), over GF(p^6) = GF(p^2)[v] / (v^3 - xi), with xi = n + u.
//
// There are no sparse products here. The tracer folds coefficients that are 0, so a product by a
// line costs 72M + 12R.
#pragma once

#include "kernels/algebra/prime_constants.hpp"

namespace pairbatch::pairing::prime {

// c0 + c1 v + c2 v^2.
struct Fp6 {
  Fp2 c0 = {};
  Fp2 c1 = {};
  Fp2 c2 = {};

  auto parts() { return std::tie(c0, c1, c2); }
};

// a + b w. Its parts are in the order of the stated basis.
struct Fp12 {
  Fp6 a = {};
  Fp6 b = {};

  auto parts() { return std::tie(a, b); }
};

// x^(p^6), which is the inverse of a unitary element.
Fp12 conjugate(const Fp12& x);

class Tower {
 public:
  explicit Tower(int non_residue);

  [[nodiscard]] const Constant& xi() const { return xi_; }

  // xi^(k (p - 1)/6), which is w^(kp) / w^k.
  [[nodiscard]] Constant twist_of_w(int k) const { return power(w_to_p_less_1_, k); }

  [[nodiscard]] Fp12 product(const Fp12& x, const Fp12& y) const;  // 108M + 18R
  [[nodiscard]] Fp12 square(const Fp12& x) const;                  // 72M + 12R
  [[nodiscard]] Fp12 frobenius(const Fp12& x, int times) const;

  // x^((p^6 - 1)(p^2 + 1)), which lies in the cyclotomic subgroup. Cost: one inversion.
  [[nodiscard]] Fp12 cyclotomic_part(const Fp12& x) const;

  // Only in that subgroup. A square costs 30M + 12R.
  [[nodiscard]] Fp12 cyclotomic_square(const Fp12& x) const { return granger_scott_square(x, 3); }
  [[nodiscard]] Fp12 tripled_squares(Fp12 x, int times) const;  // from 3x to 3 times its power
  [[nodiscard]] Fp12 cyclotomic_power(const Fp12& x, const mpz_class& exponent) const;

 private:
  [[nodiscard]] Fp12 granger_scott_square(const Fp12& x, int three) const;
  [[nodiscard]] Fp2 times_xi(const Fp2& x) const { return x * xi_.as<Fp2>(); }
  [[nodiscard]] Fp6 times_v(const Fp6& x) const { return {times_xi(x.c2), x.c0, x.c1}; }
  [[nodiscard]] Fp6 product(const Fp6& x, const Fp6& y) const;
  [[nodiscard]] Fp6 inverse(const Fp6& x) const;

  Constant xi_;
  Constant w_to_p_less_1_;
};

}  // namespace pairbatch::pairing::prime
