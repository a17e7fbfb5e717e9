// How `pair` reads records and writes results, in either format.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <pairbatch/catalogue.hpp>

#include "host/cli/failure_log.hpp"
#include "host/cli/input.hpp"
#include "host/cli/origins.hpp"
#include "host/cli/output.hpp"

namespace pairbatch::cli {

// Consecutive records of the input. One that could not be read holds a place in `records`.
struct Batch {
  std::size_t count = 0;
  std::vector<std::uint8_t> records;
  std::vector<std::uint8_t> results;
  Origins origins;  // only of JSON Lines

  void clear() {
    count = 0;
    records.clear();
    origins.clear();
  }
};

// A file that is wholly of the wrong kind makes these throw std::runtime_error.
class RecordStream {
 public:
  virtual ~RecordStream() = default;

  // Adds records, up to a total of `most`. False if there is none by the deadline, or ever.
  virtual bool read(Batch& batch, std::size_t most, Deadline deadline) = 0;
  virtual void write(const Batch& batch) = 0;
  virtual void finish() {}
};

struct StreamSetup {
  const CurveInfo& curve;
  std::string pairing;
  Input& input;
  Output& output;
  FailureLog& failures;
  Numbers numbers;
};

std::unique_ptr<RecordStream> open_jsonl(StreamSetup setup);
std::unique_ptr<RecordStream> open_raw(StreamSetup setup);

}  // namespace pairbatch::cli
