// How integers, strings of bytes and points are written, where the text itself cannot show it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "host/protocols/element_form.hpp"
#include "host/support/bytes.hpp"
#include "host/support/hex.hpp"

namespace pairbatch {

enum class Numbers : std::uint8_t { unstated, hex, decimal };  // of integers without 0x
enum class ByteText : std::uint8_t { hex, base64 };

// What the user has said of each.
struct Notation {
  Numbers numbers = Numbers::unstated;
  ByteText bytes = ByteText::hex;
  Encoding encoding = Encoding::compressed;
};

// Whether decimal and hex would give two values, and nothing shows which is meant. A leading zero
// shows hex, as only that is padded.
bool could_be_decimal_or_hex(std::string_view text);

bool has_0x(std::string_view text);

// As decode_hex, with 0x still meaning hex. A text of other letters than digits is `not_hex`.
HexResult decode_decimal(std::string_view text, std::span<std::uint8_t> bytes);

// Empty, or what is wrong with the text, to follow its name in a message.
std::string_view decode_bytes(std::string_view text, ByteText form, Bytes& bytes);

void append_integer(std::string& text, View big_endian, Numbers numbers);
void append_bytes(std::string& text, View bytes, ByteText form);

}  // namespace pairbatch
