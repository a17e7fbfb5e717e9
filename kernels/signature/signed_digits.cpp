#include "kernels/signature/signed_digits.hpp"

#include <algorithm>

namespace pairbatch::pairing {
namespace {

constexpr std::uint32_t plane_count = largest_digit + 1;

std::uint32_t radix_of(const Field& field) { return field.characteristic() == 3 ? 9 : 8; }

// 1 if a < b, and else 0, for values below 2^31.
std::uint32_t is_below(std::uint32_t a, std::uint32_t b) { return (a - b) >> 31; }

// Divides a big-endian integer in place, and gives the remainder. The time of a machine's division
// can depend on its operands, so this multiplies by a reciprocal, which is exact below 2^13.
std::uint32_t divide(std::span<std::uint8_t> integer, std::uint32_t radix) {
  const std::uint32_t reciprocal = ((1U << 16) + radix - 1) / radix;
  std::uint32_t remainder = 0;
  for (std::uint8_t& byte : integer) {
    const std::uint32_t dividend = remainder << 8 | byte;
    byte = static_cast<std::uint8_t>(dividend * reciprocal >> 16);
    remainder = dividend - byte * radix;
  }
  return remainder;
}

}  // namespace

DigitLayout::DigitLayout(const Field& field, const mpz_class& largest) : field_(field) {
  for (mpz_class reach = 0; reach < largest; ++digits_) {
    reach = reach * radix_of(field) + largest_digit;
  }
}

std::uint32_t DigitLayout::bytes() const { return plane_count * bytes_for(digits_); }

Scalar DigitLayout::read(std::uint32_t offset) const {
  return gather([&](std::uint32_t at, std::uint32_t n) { return program::read(offset + at, n); });
}

Scalar DigitLayout::constant(const mpz_class& integer) const {
  std::vector<std::uint8_t> big_endian(mpz_sizeinbase(integer.get_mpz_t(), 256));
  mpz_export(big_endian.data(), nullptr, 1, 1, 0, 0, integer.get_mpz_t());
  std::vector<std::uint8_t> planes(bytes());
  recode_digits(field_, big_endian, planes);
  return gather([&](std::uint32_t at, std::uint32_t n) {
    program::Polynomial words((n + 3) / 4);
    for (std::uint32_t i = 0; i < n; ++i) {
      words[i / 4] |= std::uint32_t{planes[at + n - 1 - i]} << i % 4 * 8;
    }
    return program::constant(words);
  });
}

std::uint32_t DigitLayout::bytes_for(int digits) const {
  return static_cast<std::uint32_t>(digits * field_.digit_bits() + 7) / 8;
}

Scalar DigitLayout::gather(
    const std::function<Fq(std::uint32_t, std::uint32_t)>& element_at) const {
  const int longest_run = field_.degree() / 8 * 8;  // whole bytes, within one element
  Scalar scalar;
  for (int lowest = 0; lowest < digits_; lowest += longest_run) {
    const int count = std::min(longest_run, digits_ - lowest);
    const auto plane = [&](std::uint32_t i) {
      return element_at((i + 1) * bytes_for(digits_) - bytes_for(lowest + count), bytes_for(count));
    };
    scalar.insert(scalar.begin(), {count, {plane(0), plane(1), plane(2), plane(3)}, plane(4)});
  }
  return scalar;
}

// A digit above 4 becomes negative, and carries 1 into the next. The divisions leave `rest` at 0.
void recode_digits(const Field& field, std::span<const std::uint8_t> integer,
                   std::span<std::uint8_t> planes) {
  const std::uint32_t radix = radix_of(field);
  const std::size_t plane_bytes = planes.size() / plane_count;
  std::ranges::fill(planes, 0);
  std::vector<std::uint8_t> rest(integer.begin(), integer.end());
  std::uint32_t carry = 0;
  for (std::size_t bit = 0; bit < 8 * plane_bytes;
       bit += static_cast<std::size_t>(field.digit_bits())) {
    const auto set = [&](std::size_t plane, std::uint32_t value) {
      planes[(plane + 1) * plane_bytes - 1 - bit / 8] |=
          static_cast<std::uint8_t>(value << bit % 8);
    };
    const std::uint32_t digit = divide(rest, radix) + carry;
    carry = is_below(largest_digit, digit);
    const std::uint32_t size = digit + carry * (radix - 2 * digit);
    for (std::uint32_t i = 0; i < largest_digit; ++i) set(i, is_below(size ^ (i + 1), 1));
    set(largest_digit, carry);
  }
}

}  // namespace pairbatch::pairing
