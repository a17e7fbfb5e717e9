#include "host/workers/spot_check.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

namespace pairbatch {

SpotCheck::SpotCheck(std::unique_ptr<Worker> reference, double rate)
    : reference_(std::move(reference)), is_chosen_(rate) {}

std::size_t SpotCheck::examine(const Slice& finished) {
  if (finished.count == 0) return 0;
  const std::size_t record_bytes = finished.records.size() / finished.count;
  const std::size_t result_bytes = finished.results.size() / finished.count;
  const std::vector<std::size_t> chosen = choose(finished.count);
  const std::uint64_t first_number = records_seen_ + 1;
  records_seen_ += finished.count;
  if (chosen.empty()) return 0;

  std::vector<std::uint8_t> records;
  for (const std::size_t index : chosen) {
    const auto record = finished.records.subspan(index * record_bytes, record_bytes);
    records.insert(records.end(), record.begin(), record.end());
  }
  std::vector<std::uint8_t> expected(chosen.size() * result_bytes);
  reference_->compute({chosen.size(), records, expected});

  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const auto result = finished.results.subspan(chosen[i] * result_bytes, result_bytes);
    if (!std::equal(result.begin(), result.end(), &expected[i * result_bytes])) {
      throw Error(ErrorCode::wrong_result,
                  fmt::format("the reference disagrees with the result of record {}; do not trust "
                              "this run, and try another device or engine",
                              first_number + chosen[i]));
    }
  }
  return chosen.size();
}

std::vector<std::size_t> SpotCheck::choose(std::size_t count) {
  std::vector<std::size_t> chosen;
  for (std::size_t index = 0; index < count; ++index) {
    if (is_chosen_(random_)) chosen.push_back(index);
  }
  if (chosen.empty() && records_seen_ == 0) chosen.push_back(random_() % count);
  return chosen;
}

}  // namespace pairbatch
