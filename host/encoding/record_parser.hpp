#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <pairbatch/catalogue.hpp>

namespace pairbatch {

struct ParsedRecord {
  std::string_view id;  // the JSON text of the record's "id", inside the line; or empty
  std::string error;    // empty if the record was read
};

// Reads one line of JSON, {"p": [...], "q": [...]}, into a raw record. Whether the points are on
// the curve is left to the device.
class RecordParser {
 public:
  static constexpr std::size_t padding = 64;  // bytes that must be readable past a line's end
  static constexpr int deepest_nesting = 32;

  explicit RecordParser(CurveInfo curve);
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;
  ~RecordParser();

  // The line is not blank. After an error, the record's bytes mean nothing.
  ParsedRecord parse(std::string_view line, std::span<std::uint8_t> record);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
