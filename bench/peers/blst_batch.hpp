#pragma once

#include <vector>

#include <pairbatch/suite.hpp>

#include "bench/peers/blst.hpp"

namespace pairbatch::bench {

// Ways to verify single claims of the default suite with blst. Each starts from compressed
// signatures, tests every point's subgroup, draws fresh weights of 64 bits, and says only whether
// all the claims are valid.
class BlstBatch {
 public:
  BlstBatch(const blst::Library& library, std::vector<Claim> claims);

  // Through the batch interface, with keys from bytes.
  [[nodiscard]] bool stock() const;

  // The same, with Pippenger's sum of the signatures, and inversions that are shared.
  [[nodiscard]] bool tuned() const;

  // For claims on one message, with keys that were validated beforehand: two of Pippenger's sums.
  [[nodiscard]] bool on_one_message() const;

 private:
  [[nodiscard]] std::vector<blst::Affine<1>> valid_keys() const;
  [[nodiscard]] blst::Point<2> hash_of(const Bytes& message) const;
  [[nodiscard]] bool signatures_match(const std::vector<blst::Point<1>>& weighted_keys,
                                      const std::vector<blst::Point<2>>& hashes,
                                      const Bytes& weights) const;

  const blst::Library& blst_;
  std::vector<Claim> claims_;
  std::vector<blst::Affine<1>> keys_;
};

}  // namespace pairbatch::bench
