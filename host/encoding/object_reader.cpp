#include "host/encoding/object_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "host/encoding/json_value.hpp"
#include "host/support/hex.hpp"

namespace pairbatch {
namespace {

namespace ondemand = simdjson::ondemand;
using ondemand::json_type;

static_assert(line_padding >= simdjson::SIMDJSON_PADDING);

constexpr int deepest_nesting = 32;
constexpr std::string_view blanks = " \t\r";

// The key's index, whatever its letter case, or else the number of keys.
std::size_t look_up(std::string_view key, const std::vector<std::string>& keys) {
  const auto same_letter = [](char given, char lower) {
    return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == lower;
  };
  std::size_t index = 0;
  while (index < keys.size() && !std::ranges::equal(key, keys[index], same_letter)) ++index;
  return index;
}

std::string repeated(std::string_view key) {
  return key.size() <= 64 ? fmt::format("the key \"{}\" is repeated", key) : "a key is repeated";
}

std::string explain(simdjson::error_code error, std::string_view line) {
  if (error == simdjson::DEPTH_ERROR) {
    return fmt::format("the record is nested over {} deep", deepest_nesting);
  }
  if (error == simdjson::UTF8_ERROR) return "the line is not UTF-8; save the file as UTF-8";
  if (line.ends_with("},")) {
    return "a comma follows the record, as in a JSON array; write one record a line, without "
           "commas";
  }
  if (!line.ends_with('}')) {
    return "the record does not end on this line: it is cut short, or is pretty-printed JSON; "
           "write one record a line";
  }
  return "the line is not valid JSON; look for a trailing comma or an open bracket, and use double "
         "quotes";
}

std::string explain_other_form(std::string_view line, std::string_view example) {
  if (line.front() == '[') {
    return "the line is a JSON array; write one record a line, as jq -c '.[]' does";
  }
  if (line.starts_with("\"{")) {
    return "the record is in quotes, as a spreadsheet saves a cell; paste the column into a text "
           "file";
  }
  const bool is_row =
      line.find(':') == std::string_view::npos && line.find_first_of(",;\t") < line.size() - 1;
  return fmt::format("the line is not a JSON object; write one {} a line, not {}", example,
                     is_row ? "CSV" : "pretty-printed");
}

}  // namespace

ObjectReader::ObjectReader(std::vector<std::string> keys, std::string example, Labels labels)
    : keys_(std::move(keys)),
      id_key_(keys_.size()),
      labels_(std::move(labels)),
      example_(std::move(example)) {
  keys_.emplace_back("id");
  for (const std::string_view key : Labels::keys) {
    if (labels_.applies(key)) keys_.emplace_back(key);
  }
}

ParsedRecord ObjectReader::read(std::string_view line) {
  line.remove_prefix(line.find_first_not_of(blanks));
  line.remove_suffix(line.size() - 1 - line.find_last_not_of(blanks));
  if (line.front() != '{') return {.error = explain_other_form(line, example_)};
  parsed_ = {};
  try {
    read_object(line);
    conclude();
    // A wrong label explains whatever else is wrong with the record.
    for (const auto& [key, value] : given_labels_) {
      std::string cause = labels_.disagreement(name_of(key), value, is_of_a_key());
      if (!cause.empty()) return {parsed_.id, std::move(cause)};
    }
  } catch (const simdjson::simdjson_error& error) {
    parsed_.error = explain(error.error(), line);
  }
  return std::move(parsed_);
}

void ObjectReader::require(std::size_t key) {
  if (!has(key)) complain(fmt::format("the record has no \"{}\"", name_of(key)));
}

void ObjectReader::complain(std::string cause) {
  if (parsed_.error.empty()) parsed_.error = std::move(cause);
}

void ObjectReader::skip(Value value, Depth depth) {
  json::validate(value, deepest_nesting - depth);
}

bool ObjectReader::skip_null(Value value, Depth depth) {
  if (value.type() != json_type::null) return false;
  skip(value, depth);
  return true;
}

std::optional<std::string_view> ObjectReader::hex_text(std::size_t key, Value value, Depth depth) {
  const json_type type = value.type();
  if (type == json_type::string) return value.get_string().value();
  // Hex without its quotes may start as a number does, and go on as none can.
  if (type != json_type::number) skip(value, depth);
  complain(fmt::format("\"{}\" has {} in place of a hex string; write the hex in quotes",
                       name_of(key),
                       type == json_type::number ? "a number" : "another kind of value"));
  return std::nullopt;
}

Bytes ObjectReader::read_bytes(std::size_t key, Value value, Depth depth) {
  Bytes bytes;
  const HexResult result = decode_hex_bytes(hex_text(key, value, depth).value_or(""), bytes);
  if (result == HexResult::odd_length) {
    complain(fmt::format("\"{}\" has an odd number of hex digits; write two for every byte",
                         name_of(key)));
  } else if (result != HexResult::ok) {
    complain(fmt::format("\"{}\" is not hex; write its bytes as hex digits", name_of(key)));
  }
  return bytes;
}

void ObjectReader::read_object(std::string_view line) {
  ondemand::document document = parser_.iterate(line, line.size() + line_padding);
  seen_.assign(keys_.size(), false);
  unknown_keys_.clear();
  given_labels_.clear();
  for (ondemand::field member : document.get_object()) {
    const std::string_view key = member.unescaped_key();
    const std::size_t index = look_up(key, keys_);
    if (index == keys_.size()) {
      unknown_keys_.push_back(key);
      skip(member.value(), in_record);
      continue;
    }
    if (has(index)) complain(repeated(name_of(index)));
    seen_[index] = true;
    if (index == id_key_) {
      read_id(document, member.value());
    } else if (index > id_key_) {
      read_label(index, member.value());
    } else {
      read_member(index, member.value());
    }
  }
  if (document.current_location().error() == simdjson::SUCCESS) {
    complain(
        line.find("}\r") == std::string_view::npos
            ? "more text follows the record; write one record a line"
            : "records are separated by a bare CR; save the file with LF or CRLF line endings");
  }
  std::sort(unknown_keys_.begin(), unknown_keys_.end());
  const auto twice = std::adjacent_find(unknown_keys_.begin(), unknown_keys_.end());
  if (twice != unknown_keys_.end()) complain(repeated(*twice));
}

void ObjectReader::read_label(std::size_t key, Value value) {
  if (skip_null(value, in_record)) return;
  if (value.type() == json_type::string) {
    given_labels_.emplace_back(key, value.get_string().value());
    return;
  }
  skip(value, in_record);
  complain(fmt::format("\"{}\" must be a string, which is compared with the run's", name_of(key)));
}

// The id is copied as it was written, so that no number loses digits.
void ObjectReader::read_id(ondemand::document& document, Value value) {
  std::string_view text = value.raw_json_token();
  const bool is_scalar = value.is_scalar();
  skip(value, in_record);
  if (!is_scalar) text = {text.data(), document.current_location().value()};
  parsed_.id = text.substr(0, text.find_last_not_of(blanks) + 1);
}

}  // namespace pairbatch
