// Ways to multiply two short polynomials in few products of coefficients: Karatsuba's and Toom's
// rules, and their like where GF(p) has too few points.
#pragma once

#include <cstddef>
#include <vector>

namespace pairbatch::pairing {

// Product j is that of the two forms first[j] and second[j], each a weighted sum of one factor's
// coefficients. Coefficient k of the result is the sum of the products, weighted by result[k].
struct BilinearRule {
  using Weights = std::vector<int>;

  std::vector<Weights> first;
  std::vector<Weights> second;
  std::vector<Weights> result;
};

// For factors of so many coefficients, in a small characteristic, or in any for two of two. It has
// no products if it would save none.
const BilinearRule& bilinear_rule(int characteristic, std::size_t first, std::size_t second);

}  // namespace pairbatch::pairing
