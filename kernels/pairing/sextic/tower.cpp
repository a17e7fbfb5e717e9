#include "kernels/pairing/sextic/tower.hpp"

#include "kernels/algebra/windows.hpp"

namespace pairbatch::pairing::prime {
namespace {

Fp6 operator+(const Fp6& x, const Fp6& y) { return {x.c0 + y.c0, x.c1 + y.c1, x.c2 + y.c2}; }
Fp6 operator-(const Fp6& x) { return {-x.c0, -x.c1, -x.c2}; }
Fp6 operator-(const Fp6& x, const Fp6& y) { return x + -y; }

Fp12 times(Fq factor, Fp12 x) {
  program::for_each_part(x, [&](Fq& part) { part = factor * part; });
  return x;
}

Fp12 third_of(const Fp12& x) { return times(inverse(Constant{3}).as<Fq>(), x); }

// On three times each element, which spares its squares their factors of 3.
struct Tripled {
  [[nodiscard]] Fp12 add(const Fp12& x, const Fp12& y) const {
    return tower.product(x, third_of(y));
  }
  [[nodiscard]] static Fp12 negative(const Fp12& x) { return conjugate(x); }
  [[nodiscard]] Fp12 shifted(const Fp12& x, int times) const {
    return tower.tripled_squares(x, times);
  }

  const Tower& tower;
};

}  // namespace

Fp12 conjugate(const Fp12& x) { return {x.a, -x.b}; }

Tower::Tower(int non_residue)
    : xi_{non_residue, 1}, w_to_p_less_1_(power(xi_, (modulus() - 1) / 6)) {}

// xi multiplies a factor, so that each coefficient is one sum of products. Cost: 36M + 6R.
Fp6 Tower::product(const Fp6& x, const Fp6& y) const {
  const Fp2 xi_y1 = times_xi(y.c1);
  const Fp2 xi_y2 = times_xi(y.c2);
  return {x.c0 * y.c0 + x.c1 * xi_y2 + x.c2 * xi_y1, x.c0 * y.c1 + x.c1 * y.c0 + x.c2 * xi_y2,
          x.c0 * y.c2 + x.c1 * y.c1 + x.c2 * y.c0};
}

// By a line, Karatsuba's rule would save 12M, and cost 6R and 17 sums. That loses on every engine.
Fp12 Tower::product(const Fp12& x, const Fp12& y) const {
  const bool is_line = std::ranges::count_if(program::parts_of(y), &Fq::is_known_zero) >= 6;
  if (is_line) {
    return {product(x.a, y.a) + product(x.b, times_v(y.b)), product(x.a, y.b) + product(x.b, y.a)};
  }
  const Fp6 low = product(x.a, y.a);
  const Fp6 high = product(x.b, y.b);
  return {low + times_v(high), product(x.a + x.b, y.a + y.b) - low - high};
}

Fp12 Tower::square(const Fp12& x) const {
  const Fp6 cross = product(x.a, x.b);
  return {product(x.a + times_v(x.b), x.a + x.b) - cross - times_v(cross), cross + cross};
}

// The coefficient of w^k is conjugated, and multiplied by w^(k(p^times - 1)).
Fp12 Tower::frobenius(const Fp12& x, int times) const {
  Constant factor = {1};
  for (int i = 0; i < times; ++i) factor = Constant{factor.re, -factor.im} * w_to_p_less_1_;
  const auto map = [&](const Fp2& c, int k) {
    return (times % 2 == 0 ? c : conjugate(c)) * power(factor, k).as<Fp2>();
  };
  return {{map(x.a.c0, 0), map(x.a.c1, 2), map(x.a.c2, 4)},
          {map(x.b.c0, 1), map(x.b.c1, 3), map(x.b.c2, 5)}};
}

// The product of x's two other conjugates over GF(p^2), divided by the product of all three.
Fp6 Tower::inverse(const Fp6& x) const {
  const Fp6 others = {prime::square(x.c0) - x.c1 * times_xi(x.c2),
                      x.c2 * times_xi(x.c2) - x.c0 * x.c1, prime::square(x.c1) - x.c0 * x.c2};
  return product(others, {prime::inverse(product(x, others).c0)});
}

// conj(x)/x = conj(x)^2 / (a^2 - v b^2).
Fp12 Tower::cyclotomic_part(const Fp12& x) const {
  const Fp6 scale = inverse(product(x.a, x.a) - product(x.b, times_v(x.b)));
  const Fp12 numerator = square(conjugate(x));
  const Fp12 unitary = {product(numerator.a, scale), product(numerator.b, scale)};
  return product(frobenius(unitary, 2), unitary);
}

// Granger and Scott (2010). With s = w^3, x is A + Bw + Cw^2 over GF(p^4) = GF(p^2)[s], and its
// square is (3A^2 - 2 conj A) + (3sC^2 + 2 conj B) w + (3B^2 - 2 conj C) w^2. From 3x to 3x^2, the
// same holds with 1 for each 3.
Fp12 Tower::granger_scott_square(const Fp12& x, int three) const {
  // The two halves of (c + ds)^2. Written out, xi d^2 takes 4M and no R of its own.
  const auto even = [&](const Fp2& c, const Fp2& d) {
    return three * (prime::square(c) + d * times_xi(d));
  };
  const auto odd = [&](const Fp2& c, const Fp2& d) { return 2 * three * (c * d); };
  const auto& [a0, c0, b1] = std::tie(x.a.c0, x.a.c1, x.a.c2);
  const auto& [b0, a1, c1] = std::tie(x.b.c0, x.b.c1, x.b.c2);
  return {{even(a0, a1) - 2 * a0, even(b0, b1) - 2 * c0, even(c0, c1) - 2 * b1},
          {odd(c0, times_xi(c1)) + 2 * b0, odd(a0, a1) + 2 * a1, odd(b0, b1) + 2 * c1}};
}

// A square doubles the size of its value, which takes products to undo. With several in a turn,
// only the last needs them.
Fp12 Tower::tripled_squares(Fp12 x, int times) const {
  constexpr int in_a_turn = 3;
  const int turns = times < 8 ? 0 : times / in_a_turn;
  program::repeat(turns, std::tie(x), [&] { x = tripled_squares(x, in_a_turn); });
  for (int i = in_a_turn * turns; i < times; ++i) x = granger_scott_square(x, 1);
  return x;
}

Fp12 Tower::cyclotomic_power(const Fp12& x, const mpz_class& exponent) const {
  if (exponent == 1) return x;
  return third_of(
      multiple_by_windows(Tripled{*this}, times(3, x), exponent, {.addition = 2.5, .widest = 3}));
}

}  // namespace pairbatch::pairing::prime
