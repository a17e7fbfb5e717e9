#include "host/encoding/element_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pairbatch/status.hpp>

#include "host/support/hex.hpp"

namespace pairbatch {

void ElementReader::read_points(std::size_t key, Value value, std::size_t in_a_point,
                                std::span<std::uint8_t> element) {
  if (value.type() != simdjson::ondemand::json_type::array) {
    skip(value, in_record);
    complain(
        fmt::format("\"{}\" must be a list of hex strings, or [] for the identity", name_of(key)));
    return;
  }
  const std::size_t count = read_list(key, value, element);
  if (count <= curve_.genus * in_a_point && count % in_a_point == 0) {
    element.front() = static_cast<std::uint8_t>(count / in_a_point);
    return;
  }
  complain(fmt::format("\"{}\" has {} coordinate{}; on {} {}, and the identity none", name_of(key),
                       count, count == 1 ? "" : "s", curve_.name, forms()));
}

void ElementReader::read_pairing_value(std::size_t key, Value value,
                                       std::span<std::uint8_t> result) {
  const bool is_list = value.type() == simdjson::ondemand::json_type::array;
  if (!is_list) skip(value, in_record);
  result.front() = static_cast<std::uint8_t>(Status::ok);
  if (is_list && read_list(key, value, result) == curve_.embedding_degree) return;
  complain(fmt::format("\"{}\" must be a value, which on {} is a list of {} hex strings",
                       name_of(key), curve_.name, curve_.embedding_degree));
}

std::size_t ElementReader::read_list(std::size_t key, Value value, std::span<std::uint8_t> bytes) {
  std::span<std::uint8_t> rest = bytes.subspan(1);
  std::size_t count = 0;
  for (const Value item : value.get_array()) {
    ++count;
    if (rest.empty()) {
      skip(item, in_list);
      continue;
    }
    read_coordinate(key, item, rest.first(curve_.coordinate_bytes));
    rest = rest.subspan(curve_.coordinate_bytes);
  }
  std::ranges::fill(rest, 0);
  return count;
}

void ElementReader::read_coordinate(std::size_t key, Value item, std::span<std::uint8_t> bytes) {
  const auto text = hex_text(key, item, in_list);
  if (!text) return;
  // Our own hex may stand beside decimal scalars, and a wrong reading is off the curve.
  const bool is_decimal = numbers_ == Numbers::decimal && could_be_decimal_or_hex(*text);
  const HexResult result = is_decimal ? decode_decimal(*text, bytes) : decode_hex(*text, bytes);
  if (result == HexResult::not_hex) {
    complain(fmt::format("\"{}\" has a coordinate that is not hex", name_of(key)));
  } else if (result == HexResult::too_large) {
    complain(std::string(describe(key == 0 ? Status::p_outside_field : Status::q_outside_field)));
  }
}

std::string ElementReader::forms() const {
  if (curve_.p_coordinates != curve_.q_coordinates) {
    return fmt::format("a point has {} in g1 and {} in g2", curve_.p_coordinates,
                       curve_.q_coordinates);
  }
  if (curve_.genus == 1) return fmt::format("a point has {}", curve_.p_coordinates);
  return curve_.genus == 2 ? "a point has 2, a general divisor 4"
                           : "a point has 2, a general divisor 4 or 6";
}

}  // namespace pairbatch
