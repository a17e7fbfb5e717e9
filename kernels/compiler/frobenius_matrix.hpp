// The p-th power and the p-th root of a field, as matrices over GF(p).
#pragma once

#include <vector>

#include "kernels/compiler/field.hpp"

namespace pairbatch {

// Digit i of the image is the sum, over row i, of each coefficient times the digit of x^exponent.
using LinearMap = std::vector<std::vector<Field::Term>>;

LinearMap frobenius_matrix(const Field& field);
LinearMap root_matrix(const Field& field);

// Whether a root costs little more than a power. The modulus decides.
bool has_sparse_roots(const Field& field);

}  // namespace pairbatch
