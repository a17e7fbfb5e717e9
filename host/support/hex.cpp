#include "host/support/hex.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace pairbatch {
namespace {

constexpr std::string_view digits = "0123456789abcdef";
constexpr std::uint8_t not_a_digit = 0xff;

constexpr auto digit_values = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(not_a_digit);
  for (std::uint8_t value = 0; value < 16; ++value) {
    values[static_cast<std::uint8_t>(digits[value])] = value;
    if (value >= 10) values['A' + value - 10U] = value;
  }
  return values;
}();

constexpr auto digit_pairs = [] {
  std::array<std::array<char, 2>, 256> pairs{};
  for (std::size_t byte = 0; byte < 256; ++byte)
    pairs[byte] = {digits[byte / 16], digits[byte % 16]};
  return pairs;
}();

unsigned value_of(char digit) { return digit_values[static_cast<std::uint8_t>(digit)]; }

bool is_hex(std::string_view text) {
  return std::ranges::all_of(text, [](char digit) { return value_of(digit) < 16; });
}

std::string_view digits_of(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  return text;
}

// The bytes have room for the digits.
HexResult decode_digits(std::string_view text, std::span<std::uint8_t> bytes) {
  // One test at the end, of every digit's value ORed together, keeps the loop free of branches.
  unsigned seen = 0;
  std::uint8_t* next = std::fill_n(bytes.data(), bytes.size() - (text.size() + 1) / 2, 0);
  if (text.size() % 2 == 1) {
    seen = value_of(text.front());
    *next++ = static_cast<std::uint8_t>(seen);
    text.remove_prefix(1);
  }
  for (std::size_t i = 0; i < text.size(); i += 2) {
    const unsigned high = value_of(text[i]);
    const unsigned low = value_of(text[i + 1]);
    seen |= high | low;
    *next++ = static_cast<std::uint8_t>(high << 4 | low);
  }
  return seen < 16 ? HexResult::ok : HexResult::not_hex;
}

}  // namespace

HexResult decode_hex(std::string_view text, std::span<std::uint8_t> bytes) {
  text = digits_of(text);
  if (text.empty()) return HexResult::not_hex;
  while (text.size() > 2 * bytes.size() && text.front() == '0') text.remove_prefix(1);
  if (text.size() > 2 * bytes.size())
    return is_hex(text) ? HexResult::too_large : HexResult::not_hex;
  return decode_digits(text, bytes);
}

HexResult decode_hex_bytes(std::string_view text, std::vector<std::uint8_t>& bytes) {
  text = digits_of(text);
  if (text.size() % 2 == 1) return is_hex(text) ? HexResult::odd_length : HexResult::not_hex;
  bytes.resize(text.size() / 2);
  return decode_digits(text, bytes);
}

void append_hex(std::string& text, std::span<const std::uint8_t> bytes) {
  const std::size_t start = text.size();
  text.resize(start + 2 * bytes.size());
  char* next = &text[start];
  for (const std::uint8_t byte : bytes) {
    std::memcpy(next, digit_pairs[byte].data(), 2);
    next += 2;
  }
}

}  // namespace pairbatch
