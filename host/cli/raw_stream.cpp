#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/status.hpp>

#include "host/cli/record_stream.hpp"
#include "host/encoding/raw_header.hpp"

namespace pairbatch::cli {
namespace {

class RawStream final : public RecordStream {
 public:
  explicit RawStream(StreamSetup setup) : setup_(std::move(setup)) {
    await(RawHeader::bytes, {});
    try {
      require_our_records(RawHeader::decode(setup_.input.pending()));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("cannot read {}: {}", setup_.input.name(), error.what()));
    }
    setup_.input.consume(RawHeader::bytes);
    setup_.output.write(RawHeader{setup_.curve.name, setup_.pairing}.encode());
  }

  bool read(Batch& batch, std::size_t most, Deadline deadline) override {
    const std::size_t width = setup_.curve.record_bytes;
    if (!await(width, deadline)) return false;
    const std::string_view pending = setup_.input.pending();
    const std::size_t count = std::min(most - batch.count, pending.size() / width);
    const auto* first = reinterpret_cast<const std::uint8_t*>(pending.data());
    batch.records.insert(batch.records.end(), first, first + count * width);
    batch.count += count;
    setup_.input.consume(count * width);
    return true;
  }

  void write(const Batch& batch) override { write_results(batch.results); }

  void finish() override {
    if (setup_.input.pending().empty()) return;
    std::vector<std::uint8_t> result(setup_.curve.result_bytes);
    result.front() = static_cast<std::uint8_t>(Status::truncated);
    write_results(result);
  }

 private:
  bool await(std::size_t bytes, Deadline deadline) {
    while (setup_.input.pending().size() < bytes) {
      if (!setup_.input.fill(deadline)) return false;
    }
    return true;
  }

  void require_our_records(const RawHeader& header) const {
    if (!header.pairing.empty()) throw std::runtime_error("it holds results, not records");
    if (header.curve != setup_.curve.name) {
      throw std::runtime_error(
          fmt::format("it was made for the curve {:?}, not {}", header.curve, setup_.curve.name));
    }
  }

  void write_results(const std::vector<std::uint8_t>& results) {
    for (std::size_t offset = 0; offset < results.size(); offset += setup_.curve.result_bytes) {
      ++written_;
      const auto status = static_cast<Status>(results[offset]);
      if (status != Status::ok) setup_.failures.add_raw(written_, describe(status));
    }
    setup_.output.write({reinterpret_cast<const char*>(results.data()), results.size()});
  }

  StreamSetup setup_;
  std::uint64_t written_ = 0;
};

}  // namespace

std::unique_ptr<RecordStream> open_raw(StreamSetup setup) {
  return std::make_unique<RawStream>(std::move(setup));
}

}  // namespace pairbatch::cli
