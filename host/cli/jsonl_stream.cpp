#include <pairbatch/status.hpp>

#include "host/cli/record_lines.hpp"
#include "host/cli/record_stream.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/record_parser.hpp"

namespace pairbatch::cli {
namespace {

class JsonlStream final : public RecordStream {
 public:
  explicit JsonlStream(StreamSetup setup)
      : setup_(std::move(setup)),
        lines_(setup_.input),
        parser_(setup_.curve, setup_.numbers),
        record_(setup_.curve.record_bytes) {}

  bool read(Batch& batch, std::size_t /*most*/, Deadline deadline) override {
    if (batch.origins.is_full()) return false;
    const std::optional<RecordLine> line = lines_.next(parser_, record_, deadline);
    if (!line) return false;
    ++batch.count;
    batch.records.insert(batch.records.end(), record_.begin(), record_.end());
    batch.origins.add(line->number, line->parsed);
    return true;
  }

  void write(const Batch& batch) override {
    const std::size_t width = setup_.curve.result_bytes;
    const auto answer = [&](std::string& text, std::size_t index, std::string_view id) {
      const auto result = std::span(batch.results).subspan(index * width, width);
      const auto status = static_cast<Status>(result.front());
      if (status != Status::ok) return describe(status);
      json::append_value(text, id, setup_.curve, result);
      return std::string_view();
    };
    batch.origins.write_results(setup_.output, setup_.failures, answer);
  }

 private:
  StreamSetup setup_;
  RecordLines lines_;
  RecordParser parser_;
  std::vector<std::uint8_t> record_;
};

}  // namespace

std::unique_ptr<RecordStream> open_jsonl(StreamSetup setup) {
  return std::make_unique<JsonlStream>(std::move(setup));
}

}  // namespace pairbatch::cli
