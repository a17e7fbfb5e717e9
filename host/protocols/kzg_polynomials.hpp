// A blob is a polynomial's values at the 4,096th roots of unity, and a cell those on one coset of
// the 64th roots among the 8,192nd. All are in bit-reversed order, so that x and -x are neighbours.
#pragma once

#include "host/protocols/scalar_field.hpp"

namespace pairbatch::kzg {

inline constexpr std::size_t blob_size = 4096;
inline constexpr std::size_t cell_size = 64;
inline constexpr std::size_t cell_count = 128;

using Cell = std::array<Scalar, cell_size>;

// The place where a blob's proof opens it, which the hash of the blob and its commitment chooses.
Scalar challenge_for(View blob, View commitment);

// At any z, in the domain or not.
Scalar value_of_blob(View blob, const Scalar& z);

// From values on a cell's coset to the coefficients of the polynomial through them, lowest first.
void interpolate(Cell& cell, std::size_t index);

// The 64th power of every point of that coset.
const Scalar& power_on_coset(std::size_t index);

}  // namespace pairbatch::kzg
