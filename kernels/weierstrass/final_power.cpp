// After an easy part, f lies in the subgroup of order Phi(q), for the k-th cyclotomic polynomial
// Phi. What is left is the power Phi(q)/r.

#include "kernels/weierstrass/final_power.hpp"

#include <bit>
#include <functional>
#include <map>
#include <optional>

#include "kernels/pairing/windows.hpp"

namespace pairbatch::pairing::weierstrass {
namespace {

// With f = a + bX and a^2 - b^2 X^2 = 1.
Fqk unitary_square(const Fqk& f) {
  const Ring& ring = *f.ring();
  const std::vector<Fqk> c = f.over_base();
  const bool is_gaussian = (ring.top_power()[0] + 1).is_known_zero();
  return ring.reduce(
      {2 * square(c[0]) - 1, is_gaussian ? square(c[0] + c[1]) - 1 : 2 * (c[0] * c[1])});
}

struct Cyclotomic {
  static Fqk add(const Fqk& f, const Fqk& g) {
    return program::call_folded(0, std::multiplies(), f, g);
  }
  static Fqk negative(const Fqk& f) { return other_conjugates(f); }

  static Fqk shifted(const Fqk& f, int times) {
    const auto squared = [&](Fqk g) {
      program::repeat(times, std::tie(g),
                      [&] { g = g.ring()->degree() == 2 ? unitary_square(g) : square(g); });
      return g;
    };
    return times == 0 ? f : program::call_folded(times, squared, f);
  }

  static WindowRules rules(const Fqk& f) {
    return {.addition = 2, .can_negate = f.ring()->degree() == 2};
  }

  static Fqk power(const Fqk& f, const mpz_class& exponent) {
    return multiple_by_windows(Cyclotomic(), f, exponent, rules(f));
  }
};

std::size_t bits_of(const mpz_class& n) { return mpz_sizeinbase(n.get_mpz_t(), 2); }

// Lowest coefficient first.
std::vector<int> cyclotomic_polynomial(std::uint32_t k) {
  const bool is_even = k % 2 == 0;
  if (std::has_single_bit(k)) {
    std::vector<int> phi(k / 2 + 1);
    phi.front() = phi.back() = 1;
    return phi;
  }
  std::vector<int> phi(is_even ? k / 2 : k, 1);
  for (std::size_t i = 1; is_even && i < phi.size(); i += 2) phi[i] = -1;
  return phi;
}

mpz_class value_of(const std::vector<int>& polynomial, const mpz_class& x) {
  mpz_class value;
  for (auto each = polynomial.rbegin(); each != polynomial.rend(); ++each)
    value = value * x + *each;
  return value;
}

// The exponent's digits in base q share their squarings, and their table by the Frobenius map.
Fqk power_by_digits(const Fqk& f, mpz_class exponent, const mpz_class& q) {
  std::multimap<int, std::pair<int, int>, std::greater<>>
      terms;  // by place: a window and a power of q
  for (int power = 0; exponent > 0; ++power, exponent /= q) {
    if (exponent % q == 0) continue;
    const std::vector<Window> windows = windows_of(exponent % q, Cyclotomic::rules(f));
    int place = 0;
    for (auto each = windows.rbegin(); each != windows.rend(); ++each) {
      terms.emplace(place += each->shifts, std::pair(each->digit, power));
    }
  }
  const Cyclotomic group;
  DigitTable table(group, f, 2);
  std::optional<Fqk> product;
  int reached = 0;
  for (const auto& [place, term] : terms) {
    const Fqk factor = term.first < 0
                           ? Cyclotomic::negative(power_q(table[-term.first], term.second))
                           : power_q(table[term.first], term.second);
    product =
        product ? Cyclotomic::add(Cyclotomic::shifted(*product, reached - place), factor) : factor;
    reached = place;
  }
  return Cyclotomic::shifted(product.value(), reached);
}

// Hayashida, Hayasaka and Teruya (2020): if q = t + cr, the power is Phi(t)/r + c (Phi(q) -
// Phi(t))/(q - t). The last quotient is a polynomial in q, whose coefficients come by Horner's rule
// in t.
Fqk power_by_trace(const Model& model, const Fqk& f, const std::vector<int>& phi,
                   const mpz_class& t) {
  const Fqk base = Cyclotomic::power(f, (model.q - t) / model.r);
  Fqk coefficient = base;
  Fqk product = base;
  for (std::size_t i = phi.size() - 2; i > 0; --i) {
    coefficient = Cyclotomic::power(coefficient, t);
    if (phi[i] != 0) coefficient = Cyclotomic::add(coefficient, Cyclotomic::power(base, phi[i]));
    product = Cyclotomic::add(power_q(product, 1), coefficient);
  }
  return Cyclotomic::add(product, Cyclotomic::power(f, value_of(phi, t) / model.r));
}

}  // namespace

Fqk unitary_part(const Fqk& f) {
  const Fqk scale = inverse((f * conjugate(f)).in(f.ring()->base()));
  return square(conjugate(f)) * scale;
}

Fqk final_power(const Model& model, const Fqk& f) {
  const std::uint32_t k = model.curve.embedding_degree();
  Fqk easy = model.has_odd_degree() ? power_q(f, 1) * inverse(f) : unitary_part(f);
  if (k % 2 == 0 && !std::has_single_bit(k)) easy = Cyclotomic::add(power_q(easy, 1), easy);

  const std::vector<int> phi = cyclotomic_polynomial(k);
  const mpz_class t = (model.q + model.r / 2) % model.r - model.r / 2;
  const std::size_t squarings = bits_of((model.q - t) / model.r) + (phi.size() - 2) * bits_of(t) +
                                bits_of(value_of(phi, t) / model.r);
  // By the trace there are more squarings, but only one digit's products.
  const bool is_short = phi.size() > 3 && 2 * squarings < 3 * bits_of(model.q);
  return is_short ? power_by_trace(model, easy, phi, t)
                  : power_by_digits(easy, value_of(phi, model.q) / model.r, model.q);
}

}  // namespace pairbatch::pairing::weierstrass
