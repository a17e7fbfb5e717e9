#include "kernels/program/frobenius_matrix.hpp"

#include "kernels/program/graph.hpp"

namespace pairbatch {
namespace {

using Element = std::vector<int>;  // m balanced coefficients, the lowest first

std::size_t index(int exponent) { return static_cast<std::size_t>(exponent); }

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

// The automorphism that sends x to this image.
LinearMap matrix_of(const Field& field, const Element& image_of_x) {
  LinearMap rows(index(field.degree()));
  Element column = reduced(field, {1});
  for (int exponent = 0; exponent < field.degree(); ++exponent) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (column[i] != 0) rows[i].push_back({exponent, column[i]});
    }
    column = product(field, image_of_x, column);
  }
  return rows;
}

// The number of entries that are not 0.
std::size_t weight(const LinearMap& map) {
  std::size_t entries = 0;
  for (const auto& row : map) entries += row.size();
  return entries;
}

}  // namespace

LinearMap frobenius_matrix(const Field& field) {
  return matrix_of(field, frobenius(field, {0, 1}));
}

LinearMap root_matrix(const Field& field) {
  Element root_of_x = {0, 1};
  for (int i = 1; i < field.degree(); ++i) root_of_x = frobenius(field, root_of_x);
  return matrix_of(field, root_of_x);
}

bool has_sparse_roots(const Field& field) {
  return weight(root_matrix(field)) <= 2 * weight(frobenius_matrix(field));
}

}  // namespace pairbatch
