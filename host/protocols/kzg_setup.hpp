#pragma once

#include <optional>

#include "host/support/bytes.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch::kzg {

inline constexpr std::size_t longest_setup = std::size_t{16} << 20;

const pairing::Curve& the_curve();

// The part of a trusted setup that verifying needs, as raw elements side by side.
struct Setup {
  Bytes in_g1;  // t^i for i below 64
  Bytes in_g2;  // 1, t and t^64
};

// From c-kzg's text or the consensus specification's JSON; or without a file, mainnet's. Throws
// Error unless the points are the powers of one t.
Setup read_setup(std::optional<View> file);

}  // namespace pairbatch::kzg
