// Scalars for the e2, e3 and h2 curves, in digits from -4 to 4. The radix is 9 in characteristic 3
// and otherwise 8, since those multiples cost no product.
//
// A scalar is laid out as five planes of equal length. Each is encoded like a field element, whose
// coefficient of x^i tells of digit i: whether its size is 1, 2, 3 or 4, and whether it is
// negative.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/algebra/base_field.hpp"

namespace pairbatch::pairing {

inline constexpr std::uint32_t largest_digit = 4;

// As many digits as one loop can walk. Only a toy's field is so small that a scalar needs several.
struct DigitRun {
  int count;
  std::array<Fq, largest_digit> has_size;
  Fq is_negative;
};

// The highest run comes first.
using Scalar = std::vector<DigitRun>;

class DigitLayout {
 public:
  // For the integers from 0 to the largest.
  DigitLayout(const Field& field, const mpz_class& largest);

  [[nodiscard]] std::uint32_t bytes() const;
  [[nodiscard]] Scalar read(std::uint32_t offset) const;
  [[nodiscard]] Scalar constant(const mpz_class& integer) const;

 private:
  [[nodiscard]] std::uint32_t bytes_for(int digits) const;
  [[nodiscard]] Scalar gather(
      const std::function<Fq(std::uint32_t offset, std::uint32_t bytes)>& element_at) const;

  Field field_;
  int digits_ = 0;
};

// Lays out a big-endian integer, in the bytes() of any layout that can hold it. No branch or
// address depends on its value, and no copy of it is left behind.
void recode_digits(const Field& field, std::span<const std::uint8_t> integer,
                   std::span<std::uint8_t> planes);

}  // namespace pairbatch::pairing
