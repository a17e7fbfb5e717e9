#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/curves/curves.hpp"

namespace pairbatch {

// What vectors/<curve>.params.json says of a curve's groups. A user's own curve has no such
// file, and so no generators, and its r is the whole order.
struct GroupFacts {
  explicit GroupFacts(const pairing::Curve& curve);

  // Of a secret key.
  [[nodiscard]] std::size_t scalar_bytes() const {
    return (mpz_sizeinbase(r.get_mpz_t(), 2) + 7) / 8;
  }

  mpz_class order;  // of the whole group that p is in
  mpz_class r;
  std::array<std::vector<std::uint8_t>, 2> generators;  // for p and for q, as raw elements
};

}  // namespace pairbatch
