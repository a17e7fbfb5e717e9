// Integers whose digits do not show their base.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "host/support/hex.hpp"

namespace pairbatch {

// What the user has said of integers without 0x.
enum class Numbers : std::uint8_t { unstated, hex, decimal };

// Whether decimal and hex would give two values, and nothing shows which is meant. A leading zero
// shows hex, as only that is padded.
bool could_be_decimal_or_hex(std::string_view text);

// As decode_hex, with 0x still meaning hex. A text of other letters than digits is `not_hex`.
HexResult decode_decimal(std::string_view text, std::span<std::uint8_t> bytes);

}  // namespace pairbatch
