#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "host/cli/input.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch::cli {

struct RecordText {
  Position position;
  std::string_view text;   // valid until the next is asked for
  std::string_view fault;  // if there is no text, why
};

// Finds where each record starts and ends: on a line of its own, pretty-printed, or in a JSON
// array. A JSON parser would have to hold a whole array, and would lose all of it to one fault.
// This reads only quotes and brackets, so a bad record fails alone, when it is parsed.
//
// A record past the limit is reported as soon as it passes it, and is never held whole.
class RecordSplitter {
 public:
  static constexpr std::size_t longest_record = std::size_t{16} << 20;

  explicit RecordSplitter(Input& input) : input_(input) {}

  // Nothing at the end of the input, or if the deadline comes first.
  std::optional<RecordText> next(Deadline deadline);

 private:
  enum class Place : std::uint8_t { in_json, in_string, after_object, in_line };

  // Of the record at the start of the pending input. Offsets are from there.
  struct Scan {
    Position position;
    Place place = Place::in_json;
    bool is_an_object = false;
    std::size_t reached = 0;
    std::size_t string_start = 0;
    std::size_t object_end = 0;
    std::int64_t braces = 0;
    std::int64_t brackets = 0;
    char last = 0;                      // that was not blank
    std::optional<std::size_t> indent;  // of this line, while it has only had blanks
    bool has_several_lines = false;
    bool trusts_quotes = true;  // until they are seen not to pair
    bool is_too_long = false;
  };

  bool find_start();
  std::optional<std::size_t> find_end();
  bool ends_before(char letter);
  [[nodiscard]] bool goes_on_next_line() const;
  void pass_string();
  void distrust_quotes();
  void count_lines(std::size_t length);
  std::optional<RecordText> take(std::size_t length);
  std::optional<RecordText> at_the_end();

  Input& input_;
  std::optional<Scan> scan_;
  std::uint64_t line_ = 1;
  std::size_t indent_ = 0;  // of that line
  bool is_at_line_start_ = true;
  std::optional<std::uint64_t> items_;  // so far, in the array that is open
  bool is_json_lines_ = false;          // an object has stood alone on one line
};

}  // namespace pairbatch::cli
