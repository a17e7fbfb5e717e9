#pragma once

#include "reference/bytes.hpp"

namespace pairbatch::reference {

enum class Hash : std::uint8_t { sha_256, keccak_256 };

// expand_message_xmd of RFC 9380, section 5.3.1. The length is at most 8,160.
Bytes expand_message(View message, View tag, std::size_t length, Hash hash = Hash::sha_256);

}  // namespace pairbatch::reference
