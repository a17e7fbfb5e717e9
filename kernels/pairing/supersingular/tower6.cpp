#include "kernels/pairing/supersingular/tower6.hpp"

#include "kernels/algebra/point_field.hpp"

namespace pairbatch::pairing::ternary {
namespace {

template <class F>
Gaussian<F> operator+(const Gaussian<F>& x, const Gaussian<F>& y) {
  return {x.re + y.re, x.im + y.im};
}

template <class F>
Gaussian<F> operator-(const Gaussian<F>& x, const Gaussian<F>& y) {
  return {x.re - y.re, x.im - y.im};
}

template <class F>
Gaussian<F> operator*(int n, const Gaussian<F>& x) {
  return {n * x.re, n * x.im};
}

template <class F>
Gaussian<F> times_sigma(const Gaussian<F>& x) {
  return {-x.im, x.re};
}

template <class F>
Gaussian<F> conjugate(const Gaussian<F>& x) {
  return {x.re, -x.im};
}

// Cost: 3M, in the form that ends in the fewest additions.
template <class F>
Gaussian<F> operator*(const Gaussian<F>& x, const Gaussian<F>& y) {
  const F shared = (x.re + x.im) * y.re;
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
template <class F>
InRho<Gaussian<F>> twist(const InRho<Gaussian<F>>& x, int n, int b) {
  auto moved = translate(x, n % 3 * b);
  if (n % 2 == 0) return moved;
  return {conjugate(moved.c0), conjugate(moved.c1), conjugate(moved.c2)};
}

// Karatsuba's three-way rule. Cost: 6M.
template <class F>
InRho<F> times(const InRho<F>& x, const InRho<F>& y, int b) {
  const F low = x.c0 * y.c0;
  const F middle = x.c1 * y.c1;
  const F high = x.c2 * y.c2;
  return fold<F>({low, (x.c0 + x.c1) * (y.c0 + y.c1) - low - middle,
                  (x.c0 + x.c2) * (y.c0 + y.c2) - low - high + middle},
                 (x.c1 + x.c2) * (y.c1 + y.c2) - middle - high, high, b);
}

// The product of the other two conjugates, over the norm. Cost: 12M + I.
template <class F>
InRho<F> reciprocal(const InRho<F>& x, int b) {
  const InRho<F> others = times(translate(x, 1), translate(x, -1), b);
  const F scale = inverse(x.c0 * others.c0 + b * (x.c1 * others.c2 + x.c2 * others.c1));
  return {others.c0 * scale, others.c1 * scale, others.c2 * scale};
}

}  // namespace

// From the values at rho = 1, -1, sigma, -sigma and infinity. The first four are a Fourier
// transform of length 4 = 1, so its inverse needs no scaling; it gives c0 + c4 in place of c0.
template <class F>
auto Tower6<F>::product(const Fq6& x, const Fq6& y) const -> Fq6 {
  const Gaussian<F> x_even = x.c0 + x.c2;
  const Gaussian<F> y_even = y.c0 + y.c2;
  const Gaussian<F> at_one = (x_even + x.c1) * (y_even + y.c1);
  const Gaussian<F> at_minus_one = (x_even - x.c1) * (y_even - y.c1);
  const Gaussian<F> real_sum = at_one + at_minus_one;
  const Gaussian<F> real_difference = at_one - at_minus_one;

  const Gaussian<F> x_odd = x.c0 - x.c2;
  const Gaussian<F> y_odd = y.c0 - y.c2;
  const Gaussian<F> at_sigma = (x_odd + times_sigma(x.c1)) * (y_odd + times_sigma(y.c1));
  const Gaussian<F> at_minus_sigma = (x_odd - times_sigma(x.c1)) * (y_odd - times_sigma(y.c1));
  const Gaussian<F> imaginary_sum = at_sigma + at_minus_sigma;
  const Gaussian<F> imaginary_difference = times_sigma(at_sigma - at_minus_sigma);

  const Gaussian<F> c4 = x.c2 * y.c2;
  return fold<Gaussian<F>>({real_sum + imaginary_sum - c4, real_difference - imaginary_difference,
                            real_sum - imaginary_sum},
                           real_difference + imaginary_difference, c4, b_);
}

template <class F>
auto Tower6<F>::coefficients_to_the(const Fq6& x, int n) -> Fq6 {
  const auto power = [n](const Gaussian<F>& c) {
    using program::frobenius;
    return Gaussian<F>{frobenius(c.re, n), frobenius(c.im, n)};
  };
  return {power(x.c0), power(x.c1), power(x.c2)};
}

template <class F>
auto Tower6<F>::frobenius(const Fq6& x, int n) const -> Fq6 {
  return twist(coefficients_to_the(x, n), n, b_);
}

template <class F>
auto Tower6<F>::power_q(const Fq6& x, int n) const -> Fq6 {
  return twist(x, m_ * n, b_);
}

// For x = A + B sigma over GF(q^3), and -2 = 1:
//   conj(x)/x = (A - B sigma)^2 / (A^2 + B^2) = 1 + (B + A sigma) B / (A^2 + B^2).
template <class F>
auto Tower6<F>::unitary_part(const Fq6& x) const -> Fq6 {
  const InRho<F> re = {x.c0.re, x.c1.re, x.c2.re};
  const InRho<F> im = {x.c0.im, x.c1.im, x.c2.im};
  const InRho<F> ratio = times(im, reciprocal(times(re, re, b_) + times(im, im, b_), b_), b_);
  const InRho<F> u_re = times(im, ratio, b_);
  const InRho<F> u_im = times(re, ratio, b_);
  return {{u_re.c0 + 1, u_im.c0}, {u_re.c1, u_im.c1}, {u_re.c2, u_im.c2}};
}

// u u^q is the sum of h_ij rho^i (rho + mb)^j, where h_ij = u_i conj(u_j) = conj(h_ji). The same
// sum with rho in both places is u conj(u) = 1, whose three coefficients give the three h_ii.
template <class F>
auto Tower6<F>::unitary_power_q_plus_1(const Fq6& u) const -> Fq6 {
  const Gaussian<F> h01 = u.c0 * conjugate(u.c1);
  const Gaussian<F> h02 = u.c0 * conjugate(u.c2);
  const Gaussian<F> h12 = u.c1 * conjugate(u.c2);
  const Gaussian<F> h00 = {1 + b_ * h12.re};
  const Gaussian<F> h22 = {b_ * (h01.re + h12.re)};
  const Gaussian<F> h11 = {h02.re - h22.re};

  const auto row = [&](const Fq6& h) { return translate(h, m_ % 3 * b_); };
  const auto times_rho = [&](const Fq6& x) {
    return fold<Gaussian<F>>({{}, x.c0, x.c1}, x.c2, {}, b_);
  };
  return row({h00, h01, h02}) + times_rho(row({conjugate(h01), h11, h12}) +
                                          times_rho(row({conjugate(h02), conjugate(h12), h22})));
}

template class Tower6<Fq>;
template class Tower6<Fqn<5>>;

}  // namespace pairbatch::pairing::ternary
