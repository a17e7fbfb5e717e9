#include <pairbatch/status.hpp>

#include "host/cli/record_reader.hpp"
#include "host/cli/record_stream.hpp"
#include "host/encoding/advice.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/parsers.hpp"

namespace pairbatch::cli {
namespace {

class JsonlStream final : public RecordStream {
 public:
  explicit JsonlStream(StreamSetup setup)
      : setup_(std::move(setup)),
        reader_(setup_.input),
        parser_(pair_parser(setup_.curve, setup_.numbers)),
        record_(setup_.curve.record_bytes) {}

  bool read(Batch& batch, std::size_t /*most*/, Deadline deadline) override {
    if (batch.origins.is_full()) return false;
    const std::optional<ReadRecord> read = reader_.next(*parser_, record_, deadline);
    if (!read) return false;
    ++batch.count;
    batch.records.insert(batch.records.end(), record_.begin(), record_.end());
    batch.origins.add(read->position, read->parsed);
    return true;
  }

  void write(const Batch& batch) override {
    const std::size_t width = setup_.curve.result_bytes;
    std::string cause;
    const auto answer = [&](std::string& text, std::size_t index, Echo echo) {
      const auto result = std::span(batch.results).subspan(index * width, width);
      const auto status = static_cast<Status>(result.front());
      if (status != Status::ok) return std::string_view(cause = explain(batch, index, status));
      json::append_value(text, echo, setup_.curve, result, setup_.numbers);
      return std::string_view();
    };
    batch.origins.write_results(setup_.output, setup_.failures, answer);
  }

 private:
  [[nodiscard]] std::string explain(const Batch& batch, std::size_t index, Status status) const {
    const bool of_q = is_of_q(status);
    const std::size_t half = setup_.curve.record_bytes / 2;
    return explain_element(setup_.curve.name, of_q ? "g2" : "g1",
                           View(batch.records).subspan((2 * index + (of_q ? 1 : 0)) * half, half),
                           status);
  }

  StreamSetup setup_;
  RecordReader reader_;
  OwnedParser<Bytes> parser_;
  Bytes record_;
};

}  // namespace

std::unique_ptr<RecordStream> open_jsonl(StreamSetup setup) {
  return std::make_unique<JsonlStream>(std::move(setup));
}

}  // namespace pairbatch::cli
