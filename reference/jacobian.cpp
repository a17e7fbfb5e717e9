#include "reference/jacobian.hpp"

#include <algorithm>

#include <NTL/GF2XFactoring.h>
#include <NTL/ZZX.h>
#include <NTL/lzz_pXFactoring.h>

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {
namespace {

// The points over GF(p^degree), less those that a line has, by trying every pair.
template <class F>
long surplus_of_points(const typename F::PrimePolynomial& f, long degree) {
  typename F::PrimePolynomial modulus;
  BuildIrred(modulus, degree);
  const auto field = polynomials_below<F>(degree);
  std::vector<typename F::PrimePolynomial> left_sides = field;
  for (auto& y : left_sides) y = (y + Jacobian<F>::h) * y % modulus;
  long affine = 0;
  for (const auto& x : field) affine += std::ranges::count(left_sides, CompMod(f, x, modulus));
  return affine - std::ssize(field);
}

// The product of 1 - a^m over the roots a of the characteristic polynomial of Frobenius.
template <class F>
NTL::ZZ count_classes(const typename F::PrimePolynomial& f, long m) {
  const long genus = deg(f) / 2;
  NTL::ZZX frobenius(NTL::INIT_MONO, 2 * genus);
  for (long k = 1; k <= genus; ++k) {  // Newton's identities
    NTL::ZZ sum;
    for (long i = 1; i <= k; ++i)
      sum += surplus_of_points<F>(f, i) * coeff(frobenius, 2 * genus - k + i);
    SetCoeff(frobenius, 2 * genus - k, sum / k);
  }
  for (long k = 0; k < genus; ++k) {
    SetCoeff(frobenius, k, NTL::power_ZZ(F::p, genus - k) * coeff(frobenius, 2 * genus - k));
  }
  return abs(resultant(frobenius, (NTL::ZZX(NTL::INIT_MONO, m) - 1) % frobenius));
}

}  // namespace

template <class F>
Jacobian<F>::Jacobian(const typename F::PrimePolynomial& f)
    : f_(NTL::conv<typename F::Polynomial>(f)), order_(count_classes<F>(f, F::Element::degree())) {}

template <class F>
bool Jacobian<F>::contains(const Divisor<F>& divisor) const {
  return IsZero(((divisor.v + h) * divisor.v - f_) % divisor.u) != 0;
}

template <class F>
Addition<F> Jacobian<F>::add(const Divisor<F>& left, const Divisor<F>& right) const {
  using Polynomial = typename F::Polynomial;
  Polynomial shared;
  Polynomial e1;
  Polynomial e2;
  XGCD(shared, e1, e2, left.u, right.u);
  Addition<F> addition;
  Polynomial c1;
  Polynomial c2;
  XGCD(addition.common, c1, c2, shared, left.v + right.v + h);

  auto& [u, v] = addition.sum;
  u = left.u * right.u / sqr(addition.common);
  v = (c1 * (e1 * left.u * right.v + e2 * right.u * left.v) + c2 * (left.v * right.v + f_)) /
      addition.common % u;
  while (deg(u) > genus()) {
    u = (f_ - (v + h) * v) / u;
    MakeMonic(u);
    addition.reductions.push_back(addition.sum);
    addition.sum = negative(addition.sum);
  }
  return addition;
}

template <class F>
Divisor<F> Jacobian<F>::negative(const Divisor<F>& divisor) {
  return {divisor.u, -(divisor.v + h) % divisor.u};
}

template <class F>
Divisor<F> Jacobian<F>::multiple(const NTL::ZZ& n, const Divisor<F>& divisor) const {
  return double_and_add(n, divisor, [&](const auto& a, const auto& b) { return add(a, b).sum; });
}

template class Jacobian<Binary>;
template class Jacobian<Odd<3>>;
template class Jacobian<Odd<5>>;
template class Jacobian<Odd<7>>;

}  // namespace pairbatch::reference
