// The two halves of a product of pairings, on members of resident arrays.
#pragma once

#include "kernels/groups/description.hpp"

namespace pairbatch::groups {

// On a BLS12 or BN curve: so many members of G1, each before one of G2, to the product of their
// optimal ate Miller values in GT's field. The loops share their squarings.
program::Program miller_loops_program(const Description& g1, const Description& g2,
                                      const Description& gt, std::size_t pairs);

// From such a product to the raw result of the pairings' product.
program::Program final_exponentiation_program(const Description& gt, pairing::Method method);

// From such a product to a byte, which is 1 if the pairings multiply to 1, and else 0.
program::Program is_one_program(const Description& gt, pairing::Method method);

}  // namespace pairbatch::groups
