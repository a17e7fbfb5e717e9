#include "kernels/compiler/frobenius_matrix.hpp"

#include "kernels/compiler/small_polynomials.hpp"

namespace pairbatch {
namespace {

// The automorphism that sends x to this image.
LinearMap matrix_of(const Field& field, const small::Element& image_of_x) {
  LinearMap rows(static_cast<std::size_t>(field.degree()));
  small::Element column = small::reduced(field, {1});
  for (int exponent = 0; exponent < field.degree(); ++exponent) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (column[i] != 0) rows[i].push_back({exponent, column[i]});
    }
    column = small::product(field, image_of_x, column);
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
  return matrix_of(field, small::frobenius(field, {0, 1}));
}

LinearMap root_matrix(const Field& field) { return matrix_of(field, small::root_of_x(field)); }

bool has_sparse_roots(const Field& field) {
  if (!field.has_root_instruction()) return false;
  return weight(root_matrix(field)) <= 2 * weight(frobenius_matrix(field));
}

}  // namespace pairbatch
