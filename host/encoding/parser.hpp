// What all the parsers of records have in common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace pairbatch {

// A parser takes a text that is not blank, with this many readable bytes past its end.
constexpr std::size_t record_padding = 64;

// Where a record starts. Both count from 1.
struct Position {
  std::uint64_t line = 0;
  std::uint64_t item = 0;  // in its JSON array, or 0 outside one
};

// What a result takes from its record.
struct Echo {
  std::string_view id;  // the JSON text of the record's "id", inside the record's; or empty
  bool is_hex = false;  // a coordinate showed that it was, so the result is too
};

struct ParsedRecord {
  Echo echo;
  std::string error;        // empty if the record was read; if not, what was read means nothing
  bool is_invalid = false;  // the error is a verdict: the record is well formed, and is untrue
};

template <class Item>
class Parser {
 public:
  virtual ~Parser() = default;
  virtual ParsedRecord parse(std::string_view text, Item& item) = 0;
};

template <class Item>
using OwnedParser = std::unique_ptr<Parser<Item>>;

}  // namespace pairbatch
