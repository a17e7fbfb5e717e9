#pragma once

#include <optional>

#include "host/cli/record_splitter.hpp"

namespace pairbatch::cli {

struct ReadRecord {
  Position position;
  std::size_t bytes = 0;
  ParsedRecord parsed;  // its id is valid until the next record is asked for
};

// The records of a file of JSON, of any kind.
class RecordReader {
 public:
  explicit RecordReader(Input& input) : input_(input), splitter_(input) {}

  // Has the parser read the next record into the item. Nothing at the end of the input, or if the
  // deadline comes first. Throws std::runtime_error if the file is wholly of another kind.
  template <class Item>
  std::optional<ReadRecord> next(Parser<Item>& parser, Item& item, Deadline deadline = {}) {
    if (!std::exchange(has_begun_, true)) require_text();
    const std::optional<RecordText> record = splitter_.next(deadline);
    if (!record) return std::nullopt;
    if (!record->fault.empty())
      return ReadRecord{record->position, 0, {.error = std::string(record->fault)}};
    return ReadRecord{record->position, record->text.size(), parser.parse(record->text, item)};
  }

 private:
  void require_text();

  Input& input_;
  RecordSplitter splitter_;
  bool has_begun_ = false;
};

// As "votes.json:1: item 7", for a message.
std::string place_of(const Input& input, Position position);

}  // namespace pairbatch::cli
