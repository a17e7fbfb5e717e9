// The short random scalars that let many equations be tested as one.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "kernels/groups/operations.hpp"
#include "kernels/groups/recoding.hpp"

namespace pairbatch::groups {

// Any number stands for a weight that is not 0 modulo r, and no two for the same. It stands for the
// same weight in G1 and in G2.
using WeightNumber = std::uint64_t;

// On a sextic curve, the number's digits in this radix choose the weight's, place by place.
inline constexpr std::uint32_t weight_radix = 12;
inline constexpr std::uint32_t weight_places = 18;

// For a group of points that can carry signatures.
class Weights {
 public:
  explicit Weights(const Description& group);

  // Of a weight as the programs read it.
  [[nodiscard]] std::uint32_t bytes() const;
  void lay_out(WeightNumber weight, std::span<std::uint8_t> digits) const;

  // Takes so many weights, each before its member, and gives the weighted sum. Only on a sextic
  // curve, where they share their doublings, may there be more than one.
  [[nodiscard]] Member weighted_sum(const GroupOperations& operations, program::Cursor& cursor,
                                    std::size_t count) const;

  // A step of Pippenger's method, on a sextic curve. It takes, for each digit, the sum of the
  // members that have it in one place.
  static Member sum_of_place(const GroupOperations& operations, program::Cursor& cursor);

  // There, the weight is a + b l, where l is the eigenvalue of G1's decomposition.
  static std::array<std::int64_t, 2> coefficients_of(WeightNumber weight);

 private:
  const Description& group_;
  std::optional<Recoding> recoding_;  // in small characteristic
};

}  // namespace pairbatch::groups
