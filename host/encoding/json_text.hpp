// The JSON that the commands write.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pairbatch/catalogue.hpp>
#include <pairbatch/group.hpp>

namespace pairbatch::json {

// To six significant digits.
std::string number(double value);

std::string quote(std::string_view text);
std::string quote_all(const std::vector<std::string>& texts);

// Items and members are JSON text already.
using Members = std::vector<std::pair<std::string_view, std::string>>;
std::string list(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string object(const Members& members);

using HexMember = std::pair<std::string_view, std::span<const std::uint8_t>>;

// Each of these appends one line. An id is JSON text, or empty for none.
void append_record(std::string& text, const CurveInfo& curve, std::span<const std::uint8_t> record);
void append_value(std::string& text, std::string_view id, const CurveInfo& curve,
                  std::span<const std::uint8_t> result);
void append_element(std::string& text, std::string_view id, const CurveInfo& curve,
                    const GroupInfo& group, std::span<const std::uint8_t> element);
void append_hex_members(std::string& text, std::string_view id,
                        std::initializer_list<HexMember> members);
void append_validity(std::string& text, std::string_view id, bool valid,
                     std::string_view reason = {});
void append_error(std::string& text, std::string_view id, std::string_view cause,
                  std::uint64_t line);

// As `verify` reads it. Its keys are all bytes or all indices.
std::string line_of_aggregate(const Claim& claim);

}  // namespace pairbatch::json
