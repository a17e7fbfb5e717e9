#include "host/encoding/record_parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <pairbatch/status.hpp>

#include "host/encoding/hex.hpp"
#include "host/encoding/object_reader.hpp"

namespace pairbatch {

class RecordParser::Reader final : ObjectReader {
 public:
  explicit Reader(CurveInfo curve)
      : ObjectReader({"p", "q"}, R"({"p": [...], "q": [...]})"), curve_(std::move(curve)) {}

  ParsedRecord parse(std::string_view line, std::span<std::uint8_t> record) {
    record_ = record;
    return read(line);
  }

 private:
  enum Key : std::size_t { p, q };

  void conclude() override {
    require(p);
    require(q);
  }

  void read_member(std::size_t key, Value value) override {
    if (value.type() != simdjson::ondemand::json_type::array) {
      skip(value, in_record);
      complain(fmt::format("\"{}\" must be a list of hex strings, or [] for the identity",
                           name_of(key)));
      return;
    }
    const auto element = record_.subspan(key * record_.size() / 2, record_.size() / 2);
    const std::size_t width = curve_.coordinate_bytes;
    const std::size_t in_a_point = key == p ? curve_.p_coordinates : curve_.q_coordinates;
    const std::size_t most = curve_.genus * in_a_point;
    std::size_t count = 0;
    for (const Value item : value.get_array()) {
      if (count < most) {
        read_coordinate(key, item, element.subspan(1 + count * width, width));
      } else {
        skip(item, in_list);
      }
      ++count;
    }
    if (count <= most && count % in_a_point == 0) {
      element.front() = static_cast<std::uint8_t>(count / in_a_point);
      std::ranges::fill(element.subspan(1 + count * width), 0);
    } else {
      complain(fmt::format("\"{}\" has {} coordinate{}; on {} {}, and the identity none",
                           name_of(key), count, count == 1 ? "" : "s", curve_.name, forms()));
    }
  }

  [[nodiscard]] std::string forms() const {
    if (curve_.p_coordinates != curve_.q_coordinates) {
      return fmt::format(R"("p" has {}, "q" has {})", curve_.p_coordinates, curve_.q_coordinates);
    }
    if (curve_.genus == 1) return fmt::format("a point has {}", curve_.p_coordinates);
    return curve_.genus == 2 ? "a point has 2, a general divisor 4"
                             : "a point has 2, a general divisor 4 or 6";
  }

  void read_coordinate(std::size_t key, Value item, std::span<std::uint8_t> bytes) {
    const auto text = hex_text(key, item, in_list);
    if (!text) return;
    const HexResult result = decode_hex(*text, bytes);
    if (result == HexResult::not_hex) {
      complain(fmt::format("\"{}\" has a coordinate that is not hex", name_of(key)));
    } else if (result == HexResult::too_large) {
      complain(std::string(describe(key == p ? Status::p_outside_field : Status::q_outside_field)));
    }
  }

  CurveInfo curve_;
  std::span<std::uint8_t> record_;
};

RecordParser::RecordParser(CurveInfo curve) : reader_(std::make_unique<Reader>(std::move(curve))) {}

RecordParser::~RecordParser() = default;

ParsedRecord RecordParser::parse(std::string_view line, std::span<std::uint8_t> record) {
  return reader_->parse(line, record);
}

}  // namespace pairbatch
