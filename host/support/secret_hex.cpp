#include "host/support/secret_hex.hpp"

namespace pairbatch {
namespace {

// All ones if low <= value <= high. The barrier keeps the compiler from making a branch of it.
unsigned mask_between(unsigned value, unsigned low, unsigned high) {
  unsigned is_outside = ((value - low) | (high - value)) >> 31;  // NOLINT(misc-const-correctness)
  asm("" : "+r"(is_outside));
  return is_outside - 1;
}

char secret_digit(unsigned nibble) {
  return static_cast<char>('0' + nibble + (mask_between(nibble, 10, 15) & ('a' - '0' - 10)));
}

}  // namespace

bool decode_secret_hex(std::span<const char> digits, std::span<std::uint8_t> bytes) {
  unsigned all_are_hex = 1;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    unsigned byte = 0;
    for (const char digit : digits.subspan(2 * i, 2)) {
      const unsigned code = static_cast<std::uint8_t>(digit);
      const unsigned lower_case = code | 0x20U;
      const unsigned is_numeral = mask_between(code, '0', '9');
      const unsigned is_letter = mask_between(lower_case, 'a', 'f');
      byte = byte << 4 | (is_numeral & (code - '0')) | (is_letter & (lower_case - 'a' + 10));
      all_are_hex &= is_numeral | is_letter;
    }
    bytes[i] = static_cast<std::uint8_t>(byte);
  }
  return all_are_hex != 0;
}

void encode_secret_hex(std::span<const std::uint8_t> bytes, std::span<char> digits) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    digits[2 * i] = secret_digit(bytes[i] >> 4U);
    digits[2 * i + 1] = secret_digit(bytes[i] & 15U);
  }
}

}  // namespace pairbatch
