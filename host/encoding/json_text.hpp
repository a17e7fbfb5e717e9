// The JSON that the commands write.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pairbatch/catalogue.hpp>
#include <pairbatch/group.hpp>

#include "host/encoding/notation.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch::json {

// To six significant digits.
std::string number(double value);

std::string quote(std::string_view text);
std::string quote_all(const std::vector<std::string>& texts);

// Items and members are JSON text already.
using Members = std::vector<std::pair<std::string_view, std::string>>;
std::string list(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string object(const Members& members);

using BytesMember = std::pair<std::string_view, View>;

// Each of these appends one line.
void append_record(std::string& text, const CurveInfo& curve, View record, Numbers numbers);
void append_value(std::string& text, Echo echo, const CurveInfo& curve, View result,
                  Numbers numbers);
void append_element(std::string& text, Echo echo, const CurveInfo& curve, const GroupInfo& group,
                    View element, Numbers numbers);
void append_byte_members(std::string& text, Echo echo, std::initializer_list<BytesMember> members,
                         ByteText form);
void append_validity(std::string& text, Echo echo, bool valid, std::string_view reason = {});
void append_error(std::string& text, Echo echo, std::string_view cause, Position position);

// As `verify` reads it. Its keys are all bytes or all indices.
std::string line_of_aggregate(const Claim& claim, ByteText form);

}  // namespace pairbatch::json
