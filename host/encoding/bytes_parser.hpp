#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <pairbatch/suite.hpp>

#include "host/encoding/labels.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

// Reads one line of JSON that holds a string of bytes under one key, such as {"msg": "..."}.
class BytesParser {
 public:
  BytesParser(const std::string& key, Labels labels);
  BytesParser(const BytesParser&) = delete;
  BytesParser& operator=(const BytesParser&) = delete;
  ~BytesParser();

  ParsedRecord parse(std::string_view line, Bytes& bytes);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
