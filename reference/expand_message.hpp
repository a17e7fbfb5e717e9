#pragma once

#include "reference/bytes.hpp"

namespace pairbatch::reference {

// expand_message_xmd of RFC 9380, section 5.3.1, with SHA-256. The length is at most 8,160.
Bytes expand_message(View message, View tag, std::size_t length);

}  // namespace pairbatch::reference
