#include "host/cli/record_lines.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "host/encoding/raw_header.hpp"
#include "host/protocols/key_file.hpp"

namespace pairbatch::cli {
namespace {

// Why a file with this first line holds no records at all, or nothing if it may. Such a file
// gets one message in place of an error for every line.
std::string_view wrong_kind_of_file(std::string_view line) {
  if (line.starts_with(RawHeader::magic))
    return "it is a raw file, which only pair --format raw reads";
  if (line.starts_with(signature::key_file_mark))
    return "it is a saved table of keys, which only --keys reads, and only from a file";
  if (line.starts_with("\x1f\x8b")) return "it is compressed with gzip; pipe it through zcat";
  const bool has_wide_letters = line.size() >= 2 && (line[0] == '\0') != (line[1] == '\0');
  if (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff") || has_wide_letters) {
    return "it is UTF-16 or UTF-32; save it as UTF-8";
  }
  const std::size_t start = line.find_first_not_of(" \t");
  if (start == std::string_view::npos || start != line.find_last_not_of(" \t")) return {};
  if (line[start] == '[') return "it is a JSON array; write one record a line, as jq -c '.[]' does";
  if (line[start] == '{')
    return "it is pretty-printed JSON; write one record a line, as jq -c . does";
  return {};
}

}  // namespace

std::optional<Line> RecordLines::next_line(Deadline deadline) {
  const std::optional<Line> line = lines_.next(deadline);
  if (line && std::exchange(is_first_line_, false)) {
    if (const std::string_view cause = wrong_kind_of_file(line->text); !cause.empty()) {
      throw std::runtime_error(fmt::format("cannot read {}: {}", input_.name(), cause));
    }
  }
  return line;
}

}  // namespace pairbatch::cli
