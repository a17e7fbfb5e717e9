#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/status.hpp>

#include "host/cli/line_reader.hpp"
#include "host/cli/record_stream.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/raw_header.hpp"
#include "host/encoding/record_parser.hpp"

namespace pairbatch::cli {
namespace {

// Why a file with this first line holds no records at all, or nothing if it may. Such a file
// gets one message in place of an error for every line.
std::string_view wrong_kind_of_file(std::string_view line) {
  if (line.starts_with(RawHeader::magic)) return "it is a raw file; pass --format raw";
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

class JsonlStream final : public RecordStream {
 public:
  explicit JsonlStream(StreamSetup setup)
      : setup_(std::move(setup)), lines_(setup_.input), parser_(setup_.curve) {}

  bool read(Batch& batch, std::size_t /*most*/, Deadline deadline) override {
    if (batch.notes.size() > most_note_bytes) return false;
    const std::optional<Line> line = lines_.next(deadline);
    if (!line) return false;
    if (std::exchange(is_first_line_, false)) {
      if (const std::string_view cause = wrong_kind_of_file(line->text); !cause.empty()) {
        throw std::runtime_error(fmt::format("cannot read {}: {}", setup_.input.name(), cause));
      }
    }

    const std::size_t width = setup_.curve.record_bytes;
    batch.records.resize(++batch.count * width);
    const auto record = std::span(batch.records).last(width);
    const ParsedRecord parsed =
        line->too_long ? ParsedRecord{.error = "the line is over 16 MiB; write one record a line"}
                       : parser_.parse(line->text, record);
    batch.origins.push_back({line->number, static_cast<std::uint32_t>(parsed.id.size()),
                             static_cast<std::uint32_t>(parsed.error.size())});
    batch.notes.append(parsed.id).append(parsed.error);
    return true;
  }

  void write(const Batch& batch) override {
    const std::size_t width = setup_.curve.result_bytes;
    std::string_view notes = batch.notes;
    for (std::size_t i = 0; i < batch.count; ++i) {
      const Batch::Origin& origin = batch.origins[i];
      const std::string_view id = notes.substr(0, origin.id_bytes);
      std::string_view cause = notes.substr(origin.id_bytes, origin.error_bytes);
      notes.remove_prefix(id.size() + cause.size());

      const auto result = std::span(batch.results).subspan(i * width, width);
      const auto status = static_cast<Status>(result.front());
      if (cause.empty() && status != Status::ok) cause = describe(status);
      if (cause.empty()) {
        json::append_value(text_, id, setup_.curve, result);
      } else {
        json::append_error(text_, id, cause, origin.line);
        setup_.on_failure(origin.line, cause);
      }
      if (text_.size() >= write_bytes || i + 1 == batch.count) {
        setup_.output.write(text_);
        text_.clear();
      }
    }
  }

 private:
  // Ids can be long, so a batch also ends when its notes pass this size.
  static constexpr std::size_t most_note_bytes = std::size_t{8} << 20;
  static constexpr std::size_t write_bytes = 128UL * 1024;  // stays in the cache

  StreamSetup setup_;
  LineReader lines_;
  RecordParser parser_;
  bool is_first_line_ = true;
  std::string text_;
};

}  // namespace

std::unique_ptr<RecordStream> open_jsonl(StreamSetup setup) {
  return std::make_unique<JsonlStream>(std::move(setup));
}

}  // namespace pairbatch::cli
