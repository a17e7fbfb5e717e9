#include "kernels/compiler/small_polynomials.hpp"

#include <utility>

#include "kernels/compiler/graph.hpp"

namespace pairbatch::small {
namespace {

std::size_t index(int exponent) { return static_cast<std::size_t>(exponent); }

// Euclid's algorithm, a term at a time.
bool is_prime_to_the_modulus(const Field& field, Element a) {
  std::vector<int> b(index(field.degree()));
  b.push_back(1);
  for (const auto& [exponent, coefficient] : field.terms()) b[index(exponent)] = coefficient;
  for (;;) {
    while (!a.empty() && a.back() == 0) a.pop_back();
    if (a.empty()) return b.size() == 1;
    if (a.size() < b.size()) std::swap(a, b);
    const int leading = a.back();
    const std::size_t shift = a.size() - b.size();
    for (std::size_t i = 0; i < a.size(); ++i) {
      const int cancelling = i < shift ? 0 : leading * b[i - shift];
      a[i] = program::balanced(a[i] * b.back() - cancelling, field.characteristic());
    }
  }
}

}  // namespace

Element reduced(const Field& field, std::vector<int> a) {
  const std::size_t m = index(field.degree());
  for (std::size_t i = a.size(); i-- > 0;) {
    a[i] = program::balanced(a[i], field.characteristic());
    if (i < m) continue;
    for (const auto& [exponent, coefficient] : field.terms()) {
      a[i - m + index(exponent)] -= coefficient * a[i];
    }
  }
  a.resize(m);
  return a;
}

Element product(const Field& field, const Element& a, const Element& b) {
  std::vector<int> sums(a.size() + b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; a[i] != 0 && j < b.size(); ++j) sums[i + j] += a[i] * b[j];
  }
  return reduced(field, sums);
}

Element frobenius(const Field& field, const Element& a) {
  const std::size_t p = index(field.characteristic());
  std::vector<int> spread(p * a.size());
  for (std::size_t i = 0; i < a.size(); ++i) spread[p * i] = a[i];
  return reduced(field, spread);
}

Element root_of_x(const Field& field) {
  Element root = {0, 1};
  for (int i = 1; i < field.degree(); ++i) root = frobenius(field, root);
  return root;
}

// Rabin's test: x lies in GF(p^m), and no root of the modulus lies in a smaller field.
bool has_irreducible_modulus(const Field& field) {
  const Element x = reduced(field, {0, 1});
  Element power = x;
  for (int n = 1; n < field.degree(); ++n) {
    power = frobenius(field, power);
    if (field.degree() % n != 0) continue;
    Element less_x = power;
    --less_x[1];
    if (!is_prime_to_the_modulus(field, reduced(field, less_x))) return false;
  }
  return frobenius(field, power) == x;
}

}  // namespace pairbatch::small
