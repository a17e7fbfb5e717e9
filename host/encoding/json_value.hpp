#pragma once

#include <string_view>

#include <simdjson.h>

namespace pairbatch::json {

inline std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// simdjson checks only the values that are asked for, and refuses integers beyond 64 bits, which
// are common beside curve points. This checks a whole value and converts nothing.
//
// Throws simdjson_error: DEPTH_ERROR if it has more than `levels` of lists and objects.
void validate(simdjson::ondemand::value value, int levels);

}  // namespace pairbatch::json
