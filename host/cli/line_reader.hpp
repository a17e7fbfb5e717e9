#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "host/cli/input.hpp"

namespace pairbatch::cli {

struct Line {
  std::uint64_t number = 0;
  std::string_view text;  // valid until the next line is asked for; empty if too long
  bool too_long = false;
};

// Splits an input into lines, without their endings or byte-order marks, and skips blank ones.
// A line past the limit is reported as soon as it passes it, and is never held whole.
class LineReader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  explicit LineReader(Input& input) : input_(input) {}

  // Nothing at the end of the input, or if the deadline comes first.
  std::optional<Line> next(Deadline deadline);

 private:
  std::optional<Line> take(std::size_t length, std::size_t ending);

  Input& input_;
  std::uint64_t number_ = 1;
  std::size_t searched_ = 0;  // pending bytes that are known to hold no line feed
  bool discarding_ = false;   // the rest of a line that has been reported
};

}  // namespace pairbatch::cli
