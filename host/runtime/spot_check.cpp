#include "host/runtime/spot_check.hpp"

#include <algorithm>
#include <utility>

namespace pairbatch {

SpotCheck::SpotCheck(std::unique_ptr<Worker> reference, double rate)
    : reference_(std::move(reference)), lottery_(rate) {}

SpotCheck::Sample SpotCheck::examine(std::span<const std::uint8_t> records,
                                     std::span<const std::uint8_t> results) {
  const std::size_t count = records.size() / reference_->record_bytes;
  Sample sample{lottery_.draw(count)};
  if (sample.lanes.empty()) return sample;
  const auto sampled = [&](std::span<const std::uint8_t> all) {
    const std::size_t width = all.size() / count;
    std::vector<std::uint8_t> bytes;
    for (const std::size_t lane : sample.lanes) {
      const auto one = all.subspan(lane * width, width);
      bytes.insert(bytes.end(), one.begin(), one.end());
    }
    return bytes;
  };
  sample.results = reference_->compute(pairing::Shape::gg, sampled(records));
  sample.agrees = sample.results == sampled(results);
  return sample;
}

}  // namespace pairbatch
