#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/origins.hpp"
#include "host/cli/pipeline.hpp"
#include "host/cli/record_reader.hpp"

namespace pairbatch::cli {

// Without --batch, enough to fill a GPU.
inline std::size_t records_in_a_batch(const Options& options) {
  if (options.batch == 0) return 32768;
  return options.batch * std::max<std::size_t>(options.devices.size(), 1);
}

// Answers each record of JSON with a line, where records vary in size.
template <class Item, class Result>
struct LineJob {
  std::size_t records_in_a_batch = 0;
  std::function<std::vector<Result>(std::span<const Item>)> compute;

  // Appends a result's line and returns an empty view, or returns the cause of an error.
  std::function<std::string_view(std::string& text, Echo echo, const Item&, const Result&)> answer;

  // The memory that computing an item takes, where its text does not show it.
  std::function<std::size_t(const Item&)> further_bytes = [](const Item&) { return 0; };

  const Context* context = nullptr;  // on whose devices it computes, if any
  bool needs_records = false;

  ExitStatus run(Parser<Item>& parser, Input& input, Output& output, FailureLog& failures) const {
    RecordReader records(input);
    const auto read = [&](Batch& batch, Deadline deadline) {
      if (batch.count == records_in_a_batch || batch.bytes >= most_bytes) return false;
      Item item;
      const std::optional<ReadRecord> record = records.next(parser, item, deadline);
      if (!record) return false;
      ++batch.count;
      batch.bytes += record->bytes + further_bytes(item);
      batch.origins.add(record->position, record->parsed);
      if (record->parsed.error.empty()) batch.items.push_back(std::move(item));
      return true;
    };
    const auto write = [&](const Batch& batch) {
      std::size_t next = 0;
      batch.origins.write_results(output, failures, [&](std::string& text, std::size_t, Echo echo) {
        const std::size_t index = next++;
        return answer(text, echo, batch.items[index], batch.results.at(index));
      });
    };
    const Pipeline<Batch> pipeline{
        read, [&](Batch& batch) { batch.results = compute(batch.items); }, write};
    Doubts doubts(context);
    if (pipeline.run(input, output, doubts) == 0 && needs_records) {
      throw std::runtime_error(input.name() +
                               " has no records, so nothing was found valid; pass --allow-empty "
                               "if that is expected");
    }
    output.finish();
    return failures.conclude(doubts);
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{32} << 20;

  struct Batch {
    std::size_t count = 0;
    std::size_t bytes = 0;
    Origins origins;
    std::vector<Item> items;  // of the records that were read
    std::vector<Result> results;

    void clear() { *this = {}; }
  };
};

}  // namespace pairbatch::cli
