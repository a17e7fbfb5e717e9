#pragma once

#include <memory>
#include <string_view>

#include "host/encoding/labels.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

struct TableKey {
  Bytes key;
  Bytes proof;  // of possession; empty if the line has none
};

// Reads one line of a key table: {"pk": "...", "proof": "..."}.
class KeyParser {
 public:
  explicit KeyParser(Labels labels);
  KeyParser(const KeyParser&) = delete;
  KeyParser& operator=(const KeyParser&) = delete;
  ~KeyParser();

  ParsedRecord parse(std::string_view line, TableKey& key);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
