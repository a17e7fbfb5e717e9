// The JSON that the commands write.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pairbatch/catalogue.hpp>

namespace pairbatch::json {

std::string quote(std::string_view text);
std::string quote_all(const std::vector<std::string>& texts);

// Items and members are JSON text already.
using Members = std::vector<std::pair<std::string_view, std::string>>;
std::string list(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string object(const Members& members);

// Each of these appends one line. An id is JSON text, or empty for none.
void append_record(std::string& text, const CurveInfo& curve, std::span<const std::uint8_t> record);
void append_value(std::string& text, std::string_view id, const CurveInfo& curve,
                  std::span<const std::uint8_t> result);
void append_error(std::string& text, std::string_view id, std::string_view cause,
                  std::uint64_t line);

}  // namespace pairbatch::json
