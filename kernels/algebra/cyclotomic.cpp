#include "kernels/algebra/cyclotomic.hpp"

#include <array>
#include <functional>

namespace pairbatch::pairing {
namespace {

// With f = a + bX and a^2 - b^2 X^2 = 1.
Fqk unitary_square(const Fqk& f) {
  const Ring& ring = *f.ring();
  const std::vector<Fqk> c = f.over_base();
  const bool is_gaussian = (ring.top_power()[0] + 1).is_known_zero();
  return ring.reduce(
      {2 * square(c[0]) - 1, is_gaussian ? square(c[0] + c[1]) - 1 : 2 * (c[0] * c[1])});
}

}  // namespace

// x^k - 1, divided by the polynomials of k's other divisors.
std::vector<mpz_class> cyclotomic_polynomial(std::uint32_t k) {
  std::vector<mpz_class> phi(k + 1);
  phi.front() = -1;
  phi.back() = 1;
  for (std::uint32_t divisor = 1; divisor < k; ++divisor) {
    if (k % divisor != 0) continue;
    const std::vector<mpz_class> factor = cyclotomic_polynomial(divisor);
    const std::size_t degree = factor.size() - 1;
    for (std::size_t top = phi.size() - 1; top >= degree; --top) {
      for (std::size_t i = 0; i < degree; ++i) phi[top - degree + i] -= phi[top] * factor[i];
    }
    phi.erase(phi.begin(), phi.begin() + std::ssize(factor) - 1);
  }
  return phi;
}

mpz_class value_of(const std::vector<mpz_class>& polynomial, const mpz_class& x) {
  mpz_class value;
  for (auto each = polynomial.rbegin(); each != polynomial.rend(); ++each) {
    value = value * x + *each;
  }
  return value;
}

// Below k = 105, every coefficient is 0, 1 or -1.
Mask is_cyclotomic(const Fqk& f) {
  const auto k = static_cast<std::uint32_t>(f.coefficients().size());
  std::array<Fqk, 2> sides = {1, 1};
  for (int power = 0; const mpz_class& coefficient : cyclotomic_polynomial(k)) {
    Fqk& side = sides.at(coefficient < 0 ? 1 : 0);
    if (coefficient != 0) side = side * power_q(f, power);
    ++power;
  }
  return is_zero(sides[0] - sides[1]);
}

Fqk Cyclotomic::add(const Fqk& f, const Fqk& g) {
  return program::call_folded(0, std::multiplies(), f, g);
}

Fqk Cyclotomic::shifted(const Fqk& f, int times) {
  const auto squared = [&](Fqk g) {
    program::repeat(times, std::tie(g),
                    [&] { g = g.ring()->degree() == 2 ? unitary_square(g) : square(g); });
    return g;
  };
  return times == 0 ? f : program::call_folded(times, squared, f);
}

}  // namespace pairbatch::pairing
