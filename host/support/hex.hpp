#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pairbatch {

enum class HexResult { ok, not_hex, too_large, odd_length };

// Reads an integer into big-endian bytes, padding it with zeros. It may have 0x, capitals,
// spaces around it, and any number of leading zeros.
HexResult decode_hex(std::string_view text, std::span<std::uint8_t> bytes);

// Reads a string of bytes, which may be empty and is never padded. It may have 0x, capitals, and
// spaces around it.
HexResult decode_hex_bytes(std::string_view text, std::vector<std::uint8_t>& bytes);

// Two lower-case digits for each byte.
void append_hex(std::string& text, std::span<const std::uint8_t> bytes);

}  // namespace pairbatch
