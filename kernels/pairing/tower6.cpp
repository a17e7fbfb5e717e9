#include "kernels/pairing/tower6.hpp"

namespace pairbatch::pairing::ternary {
namespace {

using Fq3 = InRho<Fq>;

Gaussian operator+(const Gaussian& x, const Gaussian& y) { return {x.re + y.re, x.im + y.im}; }
Gaussian operator-(const Gaussian& x, const Gaussian& y) { return {x.re - y.re, x.im - y.im}; }
Gaussian operator*(int n, const Gaussian& x) { return {n * x.re, n * x.im}; }
Gaussian times_sigma(const Gaussian& x) { return {-x.im, x.re}; }
Gaussian conjugate(const Gaussian& x) { return {x.re, -x.im}; }

// Cost: 3M, in the form that ends in the fewest additions.
Gaussian operator*(const Gaussian& x, const Gaussian& y) {
  const Fq shared = (x.re + x.im) * y.re;
  return {shared - x.im * (y.re + y.im), shared + x.re * (y.im - y.re)};
}

template <class C>
InRho<C> operator+(const InRho<C>& x, const InRho<C>& y) {
  return {x.c0 + y.c0, x.c1 + y.c1, x.c2 + y.c2};
}

// low + (c3 + c4 rho) rho^3.
template <class C>
InRho<C> fold(const InRho<C>& low, const C& c3, const C& c4, int b) {
  return {low.c0 + b * c3, low.c1 + c3 + b * c4, low.c2 + c4};
}

// Replaces rho by rho + shift. Cubing does that with the shift b.
template <class C>
InRho<C> translate(const InRho<C>& x, int shift) {
  return {x.c0 + shift * x.c1 + shift * shift * x.c2, x.c1 - shift * x.c2, x.c2};
}

// Cubes the basis n times and keeps the coefficients.
Fq6 twist(const Fq6& x, int n, int b) {
  const Fq6 moved = translate(x, n % 3 * b);
  if (n % 2 == 0) return moved;
  return {conjugate(moved.c0), conjugate(moved.c1), conjugate(moved.c2)};
}

// Karatsuba's three-way rule. Cost: 6M.
Fq3 times(const Fq3& x, const Fq3& y, int b) {
  const Fq low = x.c0 * y.c0;
  const Fq middle = x.c1 * y.c1;
  const Fq high = x.c2 * y.c2;
  return fold<Fq>({low, (x.c0 + x.c1) * (y.c0 + y.c1) - low - middle,
                   (x.c0 + x.c2) * (y.c0 + y.c2) - low - high + middle},
                  (x.c1 + x.c2) * (y.c1 + y.c2) - middle - high, high, b);
}

// The product of the other two conjugates, over the norm. Cost: 12M + I.
Fq3 reciprocal(const Fq3& x, int b) {
  const Fq3 others = times(translate(x, 1), translate(x, -1), b);
  const Fq scale = inverse(x.c0 * others.c0 + b * (x.c1 * others.c2 + x.c2 * others.c1));
  return {others.c0 * scale, others.c1 * scale, others.c2 * scale};
}

}  // namespace

// From the values at rho = 1, -1, sigma, -sigma and infinity. The first four are a Fourier
// transform of length 4 = 1, so its inverse needs no scaling; it gives c0 + c4 in place of c0.
Fq6 Tower6::product(const Fq6& x, const Fq6& y) const {
  const Gaussian x_even = x.c0 + x.c2;
  const Gaussian y_even = y.c0 + y.c2;
  const Gaussian at_one = (x_even + x.c1) * (y_even + y.c1);
  const Gaussian at_minus_one = (x_even - x.c1) * (y_even - y.c1);
  const Gaussian real_sum = at_one + at_minus_one;
  const Gaussian real_difference = at_one - at_minus_one;

  const Gaussian x_odd = x.c0 - x.c2;
  const Gaussian y_odd = y.c0 - y.c2;
  const Gaussian at_sigma = (x_odd + times_sigma(x.c1)) * (y_odd + times_sigma(y.c1));
  const Gaussian at_minus_sigma = (x_odd - times_sigma(x.c1)) * (y_odd - times_sigma(y.c1));
  const Gaussian imaginary_sum = at_sigma + at_minus_sigma;
  const Gaussian imaginary_difference = times_sigma(at_sigma - at_minus_sigma);

  const Gaussian c4 = x.c2 * y.c2;
  return fold<Gaussian>({real_sum + imaginary_sum - c4, real_difference - imaginary_difference,
                         real_sum - imaginary_sum},
                        real_difference + imaginary_difference, c4, b_);
}

Fq6 Tower6::frobenius(const Fq6& x, int n) const {
  const auto power = [n](const Gaussian& c) {
    return Gaussian{program::frobenius(c.re, n), program::frobenius(c.im, n)};
  };
  return twist({power(x.c0), power(x.c1), power(x.c2)}, n, b_);
}

Fq6 Tower6::power_q(const Fq6& x, int n) const { return twist(x, m_ * n, b_); }

// For x = A + B sigma over GF(q^3), and -2 = 1:
//   conj(x)/x = (A - B sigma)^2 / (A^2 + B^2) = 1 + (B + A sigma) B / (A^2 + B^2).
Fq6 Tower6::unitary_part(const Fq6& x) const {
  const Fq3 re = {x.c0.re, x.c1.re, x.c2.re};
  const Fq3 im = {x.c0.im, x.c1.im, x.c2.im};
  const Fq3 ratio = times(im, reciprocal(times(re, re, b_) + times(im, im, b_), b_), b_);
  const Fq3 u_re = times(im, ratio, b_);
  const Fq3 u_im = times(re, ratio, b_);
  return {{u_re.c0 + 1, u_im.c0}, {u_re.c1, u_im.c1}, {u_re.c2, u_im.c2}};
}

// u u^q is the sum of h_ij rho^i (rho + mb)^j, where h_ij = u_i conj(u_j) = conj(h_ji). The same
// sum with rho in both places is u conj(u) = 1, whose three coefficients give the three h_ii.
Fq6 Tower6::unitary_power_q_plus_1(const Fq6& u) const {
  const Gaussian h01 = u.c0 * conjugate(u.c1);
  const Gaussian h02 = u.c0 * conjugate(u.c2);
  const Gaussian h12 = u.c1 * conjugate(u.c2);
  const Gaussian h00 = {1 + b_ * h12.re};
  const Gaussian h22 = {b_ * (h01.re + h12.re)};
  const Gaussian h11 = {h02.re - h22.re};

  const auto row = [&](const Fq6& h) { return translate(h, m_ % 3 * b_); };
  const auto times_rho = [&](const Fq6& x) {
    return fold<Gaussian>({{}, x.c0, x.c1}, x.c2, {}, b_);
  };
  return row({h00, h01, h02}) + times_rho(row({conjugate(h01), h11, h12}) +
                                          times_rho(row({conjugate(h02), conjugate(h12), h22})));
}

}  // namespace pairbatch::pairing::ternary
