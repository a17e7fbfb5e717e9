// Elements of a small-characteristic field, worked out on the host, a coefficient at a time.
#pragma once

#include <vector>

#include "kernels/compiler/field.hpp"

namespace pairbatch::small {

using Element = std::vector<int>;  // m balanced coefficients, the lowest first

// Of a polynomial of any length.
Element reduced(const Field& field, std::vector<int> a);
Element product(const Field& field, const Element& a, const Element& b);
Element frobenius(const Field& field, const Element& a);
Element root_of_x(const Field& field);

// The first three hold whatever the modulus, and so can test it.
bool has_irreducible_modulus(const Field& field);

}  // namespace pairbatch::small
