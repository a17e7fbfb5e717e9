#pragma once

#include <cstdint>
#include <optional>

#include "host/cli/line_reader.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch::cli {

struct RecordLine {
  std::uint64_t number = 0;
  std::size_t bytes = 0;
  ParsedRecord parsed;  // its id is valid until the next line is asked for
};

// The records of a file of JSON Lines, of any kind.
class RecordLines {
 public:
  explicit RecordLines(Input& input) : input_(input), lines_(input) {}

  // Has the parser read the next line into the item. Nothing at the end of the input, or if the
  // deadline comes first. Throws std::runtime_error if the file is wholly of another kind.
  template <class Parser, class Item>
  std::optional<RecordLine> next(Parser& parser, Item& item, Deadline deadline = {}) {
    const std::optional<Line> line = next_line(deadline);
    if (!line) return std::nullopt;
    if (line->too_long) {
      return RecordLine{
          line->number, 0, {.error = "the line is over 16 MiB; write one record a line"}};
    }
    return RecordLine{line->number, line->text.size(), parser.parse(line->text, item)};
  }

 private:
  std::optional<Line> next_line(Deadline deadline);

  Input& input_;
  LineReader lines_;
  bool is_first_line_ = true;
};

}  // namespace pairbatch::cli
