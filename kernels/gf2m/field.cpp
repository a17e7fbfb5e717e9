#include "kernels/gf2m/field.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace pairbatch::gf2m {

BinaryField::BinaryField(int degree, std::vector<int> taps)
    : degree_(degree), taps_(std::move(taps)) {
  // From 9 up, an element can hold any byte, which programs need for tags and statuses.
  bool supported = degree_ >= 9 && degree_ % 2 == 1 && !taps_.empty();
  int above = degree_;
  for (const int tap : taps_) {
    supported = supported && tap % 2 == 1 && tap < std::exchange(above, tap);
  }
  if (!supported) {
    throw std::invalid_argument(fmt::format(
        "no engine takes the modulus {}: its degree must be at least 9, and its exponents "
        "other than 0 odd and falling",
        name()));
  }
}

std::string BinaryField::name() const {
  return fmt::format("x^{} + x^{} + 1", degree_, fmt::join(taps_, " + x^"));
}

}  // namespace pairbatch::gf2m
