#include "host/encoding/record_parser.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <pairbatch/status.hpp>

#include "host/encoding/hex.hpp"
#include "host/encoding/json_value.hpp"

namespace pairbatch {
namespace {

namespace ondemand = simdjson::ondemand;
using ondemand::json_type;

static_assert(RecordParser::padding >= simdjson::SIMDJSON_PADDING);

constexpr std::array<std::string_view, 3> known_keys = {"p", "q", "id"};
constexpr std::size_t id_key = 2;

// The index in known_keys, whatever the letter case, or past its end.
std::size_t look_up(std::string_view key) {
  const auto same_letter = [](char given, char lower) {
    return given == lower || given == lower - 32;
  };
  std::size_t index = 0;
  while (index < known_keys.size() && !std::ranges::equal(key, known_keys[index], same_letter))
    ++index;
  return index;
}

std::string repeated(std::string_view key) {
  return key.size() <= 64 ? fmt::format("the key \"{}\" is repeated", key) : "a key is repeated";
}

std::string explain(simdjson::error_code error, std::string_view line) {
  if (error == simdjson::DEPTH_ERROR) {
    return fmt::format("the record is nested over {} deep", RecordParser::deepest_nesting);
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

}  // namespace

class RecordParser::Reader {
 public:
  explicit Reader(CurveInfo curve) : curve_(std::move(curve)) {}

  ParsedRecord parse(std::string_view line, std::span<std::uint8_t> record) {
    line.remove_prefix(line.find_first_not_of(blanks));
    line.remove_suffix(line.size() - 1 - line.find_last_not_of(blanks));
    if (line.front() == '[') {
      return {.error = "the line is a JSON array; write one record a line, as jq -c '.[]' does"};
    }
    if (line.front() != '{') {
      return {.error =
                  R"(the line is not a JSON object; write one {"p": [...], "q": [...]} a line, )"
                  "not pretty-printed"};
    }
    parsed_ = {};
    try {
      read_object(line, record);
    } catch (const simdjson::simdjson_error& error) {
      parsed_.error = explain(error.error(), line);
    }
    return std::move(parsed_);
  }

 private:
  static constexpr std::string_view blanks = " \t\r";

  // Reading goes on after a complaint, so that a bad record's id is still found.
  void complain(std::string cause) {
    if (parsed_.error.empty()) parsed_.error = std::move(cause);
  }

  void read_object(std::string_view line, std::span<std::uint8_t> record) {
    ondemand::document document = parser_.iterate(line, line.size() + padding);
    std::array<bool, known_keys.size()> seen{};
    unknown_keys_.clear();
    for (ondemand::field member : document.get_object()) {
      const std::string_view key = member.unescaped_key();
      const std::size_t index = look_up(key);
      if (index == known_keys.size()) {
        unknown_keys_.push_back(key);
        json::validate(member.value(), deepest_nesting - 1);
        continue;
      }
      if (std::exchange(seen[index], true)) complain(repeated(known_keys[index]));
      if (index == id_key) {
        read_id(document, member.value());
      } else {
        const std::size_t half = record.size() / 2;
        read_point(known_keys[index], member.value(), record.subspan(index * half, half));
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
    for (std::size_t index = 0; index < id_key; ++index) {
      if (!seen[index]) complain(fmt::format("the record has no \"{}\"", known_keys[index]));
    }
  }

  // The id is copied as it was written, so that no number loses digits.
  void read_id(ondemand::document& document, ondemand::value value) {
    std::string_view text = value.raw_json_token();
    const bool is_scalar = value.is_scalar();
    json::validate(value, deepest_nesting - 1);
    if (!is_scalar) text = {text.data(), document.current_location().value()};
    parsed_.id = text.substr(0, text.find_last_not_of(blanks) + 1);
  }

  void read_point(std::string_view key, ondemand::value value, std::span<std::uint8_t> point) {
    if (value.type() != json_type::array) {
      json::validate(value, deepest_nesting - 1);
      complain(fmt::format("\"{}\" must be a list of hex strings, or [] for the identity", key));
      return;
    }
    const std::size_t width = curve_.coordinate_bytes;
    const std::size_t wanted = point.size() / width;
    std::size_t count = 0;
    for (const ondemand::value item : value.get_array()) {
      if (count < wanted) {
        read_coordinate(key, item, point.subspan(1 + count * width, width));
      } else {
        json::validate(item, deepest_nesting - 2);
      }
      ++count;
    }
    if (count <= wanted && count % 2 == 0) {
      point.front() = static_cast<std::uint8_t>(count / 2);
      std::ranges::fill(point.subspan(1 + count * width), 0);
    } else {
      complain(fmt::format(
          "\"{}\" has {} coordinate{}; on {} a point has 2{}, and the identity none", key, count,
          count == 1 ? "" : "s", curve_.name, curve_.genus == 2 ? ", a general divisor 4" : ""));
    }
  }

  void read_coordinate(std::string_view key, ondemand::value item, std::span<std::uint8_t> bytes) {
    const json_type type = item.type();
    if (type != json_type::string) {
      if (type != json_type::number) json::validate(item, deepest_nesting - 2);
      complain(fmt::format("\"{}\" has {} in place of a hex string; write the hex in quotes", key,
                           type == json_type::number ? "a number" : "another kind of value"));
      return;
    }
    const HexResult result = decode_hex(item.get_string().value(), bytes);
    if (result == HexResult::not_hex) {
      complain(fmt::format("\"{}\" has a coordinate that is not hex", key));
    } else if (result == HexResult::too_large) {
      complain(
          std::string(describe(key == "p" ? Status::p_outside_field : Status::q_outside_field)));
    }
  }

  CurveInfo curve_;
  ondemand::parser parser_;
  std::vector<std::string_view> unknown_keys_;
  ParsedRecord parsed_;
};

RecordParser::RecordParser(CurveInfo curve) : reader_(std::make_unique<Reader>(std::move(curve))) {}

RecordParser::~RecordParser() = default;

ParsedRecord RecordParser::parse(std::string_view line, std::span<std::uint8_t> record) {
  return reader_->parse(line, record);
}

}  // namespace pairbatch
