#include "host/encoding/notation.hpp"

#include <algorithm>

#include <openssl/evp.h>

#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool is_decimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// OpenSSL passes over some faults, so a text is good only if its bytes would be written that way.
bool decode_base64(std::string_view text, Bytes& bytes) {
  bytes.resize(text.size());
  const int count =
      EVP_DecodeBlock(bytes.data(), bytes_of(text).data(), static_cast<int>(text.size()));
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  bytes.resize(static_cast<std::size_t>(std::max(count - padding, 0)));
  std::string again;
  append_bytes(again, bytes, ByteText::base64);
  return again == text;
}

// Most hex is also base64, of other bytes. Base64 of any length is unlikely to look like this.
bool is_plainly_hex(std::string_view text) {
  const bool is_marked = text.starts_with("0x");
  if (is_marked) text.remove_prefix(2);
  return (is_marked || text.size() >= 16) && text.size() % 2 == 0 &&
         text.find_first_not_of(is_marked ? "0123456789abcdefABCDEF" : "0123456789abcdef") ==
             std::string_view::npos;
}

}  // namespace

bool has_0x(std::string_view text) {
  text = without_spaces(text);
  return text.starts_with("0x") || text.starts_with("0X");
}

bool could_be_decimal_or_hex(std::string_view text) {
  text = without_spaces(text);
  return text.size() > 1 && text.front() != '0' && is_decimal(text);
}

HexResult decode_decimal(std::string_view text, std::span<std::uint8_t> bytes) {
  text = without_spaces(text);
  if (has_0x(text)) return decode_hex(text, bytes);
  if (!is_decimal(text)) return HexResult::not_hex;
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (text.size() > 3 * bytes.size()) return HexResult::too_large;  // without a long conversion
  const mpz_class number(std::string(text), 10);
  if (mpz_sizeinbase(number.get_mpz_t(), 256) > bytes.size()) return HexResult::too_large;
  std::ranges::copy(big_endian(number, bytes.size()), bytes.begin());
  return HexResult::ok;
}

std::string_view decode_bytes(std::string_view text, ByteText form, Bytes& bytes) {
  if (form == ByteText::base64) {
    text = without_spaces(text);
    if (is_plainly_hex(text))
      return "looks like hex, and could mean other bytes as base64; write every field one way, and "
             "leave out --bytes base64 for hex";
    return decode_base64(text, bytes) ? "" : "is not base64, with + and / and its padding of =";
  }
  const HexResult result = decode_hex_bytes(text, bytes);
  if (result == HexResult::ok) return {};
  if (result == HexResult::odd_length)
    return "has an odd number of hex digits; write two for every byte";
  return decode_base64(text, bytes) ? "is not hex; if it is base64, pass --bytes base64"
                                    : "is not hex; write its bytes as hex digits";
}

void append_integer(std::string& text, View big_endian, Numbers numbers) {
  if (numbers != Numbers::decimal) return append_hex(text, big_endian);
  text += integer_of(big_endian).get_str();
}

void append_bytes(std::string& text, View bytes, ByteText form) {
  if (form == ByteText::hex) return append_hex(text, bytes);
  Bytes letters(4 * (bytes.size() / 3 + 1) + 1);
  const int count = EVP_EncodeBlock(letters.data(), bytes.data(), static_cast<int>(bytes.size()));
  text.append(letters.begin(), letters.begin() + count);
}

}  // namespace pairbatch
