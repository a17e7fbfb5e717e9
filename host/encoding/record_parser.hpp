#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <pairbatch/catalogue.hpp>

#include "host/encoding/numbers.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

// Reads one line of JSON, {"p": [...], "q": [...]}, into a raw record. Whether the points are on
// the curve is left to the device.
class RecordParser {
 public:
  explicit RecordParser(CurveInfo curve, Numbers numbers = Numbers::unstated);
  RecordParser(const RecordParser&) = delete;
  RecordParser& operator=(const RecordParser&) = delete;
  ~RecordParser();

  ParsedRecord parse(std::string_view line, std::span<std::uint8_t> record);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
