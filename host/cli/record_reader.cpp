#include "host/cli/record_reader.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "host/encoding/raw_header.hpp"
#include "host/protocols/key_file.hpp"

namespace pairbatch::cli {
namespace {

// Why a file with this start holds no records at all, or nothing if it may. Such a file
// gets one message in place of an error for every record.
std::string_view wrong_kind_of_file(std::string_view start) {
  if (start.starts_with(RawHeader::magic))
    return "it is a raw file, which only pair --format raw reads";
  if (start.starts_with(signature::key_file_mark))
    return "it is a saved table of keys, which only --keys reads, and only from a file";
  if (start.starts_with("\x1f\x8b")) return "it is compressed with gzip; pipe it through zcat";
  const bool has_wide_letters = start.size() >= 2 && (start[0] == '\0') != (start[1] == '\0');
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") || has_wide_letters) {
    return "it is UTF-16 or UTF-32; save it as UTF-8";
  }
  return {};
}

}  // namespace

void RecordReader::require_text() {
  const auto shows_its_kind = [&] {
    return input_.pending().size() >= signature::key_file_mark.size() ||
           input_.pending().find('\n') != std::string_view::npos;
  };
  while (!shows_its_kind() && input_.fill()) {
  }
  if (const std::string_view cause = wrong_kind_of_file(input_.pending()); !cause.empty())
    throw std::runtime_error(fmt::format("cannot read {}: {}", input_.name(), cause));
}

std::string place_of(const Input& input, Position position) {
  const std::string line = fmt::format("{}:{}", input.name(), position.line);
  return position.item == 0 ? line : fmt::format("{}: item {}", line, position.item);
}

}  // namespace pairbatch::cli
