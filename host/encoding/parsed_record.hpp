// What all the parsers of JSON Lines have in common.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pairbatch {

// A parser takes a line that is not blank, with this many readable bytes past its end.
constexpr std::size_t line_padding = 64;

struct ParsedRecord {
  std::string_view id;  // the JSON text of the record's "id", inside the line; or empty
  std::string error;    // empty if the record was read; if not, what was read means nothing
};

}  // namespace pairbatch
