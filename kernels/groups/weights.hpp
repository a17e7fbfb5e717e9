// The short random scalars that let many equations be tested as one.
#pragma once

#include <optional>
#include <span>

#include "kernels/groups/operations.hpp"
#include "kernels/groups/recoding.hpp"

namespace pairbatch::groups {

// Any 8 bytes stand for a weight that is not 0 modulo r, and no two for the same. They stand for
// the same weight in G1 and in G2.
inline constexpr std::size_t weight_bytes = 8;

// For a group of points that can carry signatures.
class Weights {
 public:
  explicit Weights(const Description& group);

  // Of a weight as the programs read it.
  [[nodiscard]] std::uint32_t bytes() const;
  void lay_out(std::span<const std::uint8_t> weight, std::span<std::uint8_t> digits) const;

  // Takes so many weights, each before its member, and gives the weighted sum. Only on a sextic
  // curve, where they share their doublings, may there be more than one.
  [[nodiscard]] Member weighted_sum(const GroupOperations& operations, program::Cursor& cursor,
                                    std::size_t count) const;

 private:
  const Description& group_;
  std::optional<Recoding> recoding_;  // in small characteristic
};

}  // namespace pairbatch::groups
