#include "host/encoding/numbers.hpp"

#include <algorithm>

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

}  // namespace

bool could_be_decimal_or_hex(std::string_view text) {
  text = without_spaces(text);
  return text.size() > 1 && text.front() != '0' && is_decimal(text);
}

HexResult decode_decimal(std::string_view text, std::span<std::uint8_t> bytes) {
  text = without_spaces(text);
  if (text.starts_with("0x") || text.starts_with("0X")) return decode_hex(text, bytes);
  if (!is_decimal(text)) return HexResult::not_hex;
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (text.size() > 3 * bytes.size()) return HexResult::too_large;  // without a long conversion
  const mpz_class number(std::string(text), 10);
  if (mpz_sizeinbase(number.get_mpz_t(), 256) > bytes.size()) return HexResult::too_large;
  std::ranges::copy(big_endian(number, bytes.size()), bytes.begin());
  return HexResult::ok;
}

}  // namespace pairbatch
