#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pairbatch::gf2m {

// GF(2^m) = GF(2)[x] / (x^m + the sum of x^t over the taps t + 1), in the polynomial basis.
//
// The degree and every tap are odd. Multiplying the modulus by x then gives x = g(x^2), where
//   g(x) = x^((m+1)/2) + the sum of x^((t+1)/2)
// is the square root of x. Every engine takes roots and squares through g:
//   root(E(x^2) + x O(x^2)) = E + O g,     (R + Q g)^2 = R(x^2) + x Q(x^2).
// So a root needs no reduction, and a square needs one of half the usual width.
class BinaryField {
 public:
  // Throws std::invalid_argument unless the exponents are odd, and the taps fall from below m.
  BinaryField(int degree, std::vector<int> taps);

  [[nodiscard]] int degree() const { return degree_; }
  [[nodiscard]] const std::vector<int>& taps() const { return taps_; }

  // The modulus, as in "x^239 + x^81 + 1".
  [[nodiscard]] std::string name() const;

  // An encoded element is big-endian in this many bytes, and uses only top_bits of the first.
  [[nodiscard]] std::uint32_t bytes() const { return static_cast<std::uint32_t>(degree_ + 7) / 8; }
  [[nodiscard]] std::uint8_t top_bits() const {
    return static_cast<std::uint8_t>((1 << degree_ % 8) - 1);
  }

 private:
  int degree_;
  std::vector<int> taps_;
};

}  // namespace pairbatch::gf2m
