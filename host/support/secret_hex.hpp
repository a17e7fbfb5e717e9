// Hex for secrets. Unlike hex.hpp it uses no table: no branch or address depends on a digit.
#pragma once

#include <cstdint>
#include <span>

namespace pairbatch {

// There are two digits for each byte, in either case. False if any is not a hex digit.
[[nodiscard]] bool decode_secret_hex(std::span<const char> digits, std::span<std::uint8_t> bytes);

// Two lower-case digits for each byte.
void encode_secret_hex(std::span<const std::uint8_t> bytes, std::span<char> digits);

}  // namespace pairbatch
