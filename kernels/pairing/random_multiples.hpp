// Random points of order r, as multiples of a generator. Not for secrets.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/pairing/argument.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::pairing {

// For a curve whose pairings need order r, on which nothing standard hashes to a point.
class RandomMultiples {
 public:
  explicit RandomMultiples(const Curve& curve);

  // Of the random integer that stands for a multiple.
  [[nodiscard]] std::uint32_t integer_bytes() const { return integer_bytes_; }

  // A record is a raw element, and then what this leaves of the integer.
  void lay_out(std::span<const std::uint8_t> integer, std::span<std::uint8_t> scalar) const;

  // Gives a raw element, or with a chance of about 1/r the tag 0.
  [[nodiscard]] program::Program program_for(Side side) const;

 private:
  const Curve& curve_;
  std::uint32_t integer_bytes_;
};

}  // namespace pairbatch::pairing
