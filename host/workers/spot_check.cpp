#include "host/workers/spot_check.hpp"

#include <algorithm>
#include <utility>

namespace pairbatch {

SpotCheck::SpotCheck(std::unique_ptr<Worker> reference, double rate)
    : reference_(std::move(reference)), is_chosen_(rate) {}

SpotCheck::Sample SpotCheck::examine(std::span<const std::uint8_t> records,
                                     std::span<const std::uint8_t> results) {
  const std::size_t count = records.size() / reference_->record_bytes();
  Sample sample{choose(count)};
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
  const std::lock_guard lock(reference_mutex_);
  sample.results = reference_->compute(pairing::Shape::gg, sampled(records));
  sample.agrees = sample.results == sampled(results);
  return sample;
}

std::vector<std::size_t> SpotCheck::choose(std::size_t count) {
  const std::lock_guard lock(random_mutex_);
  std::vector<std::size_t> lanes;
  for (std::size_t lane = 0; lane < count; ++lane) {
    if (is_chosen_(random_)) lanes.push_back(lane);
  }
  if (std::exchange(is_first_, false) && lanes.empty()) lanes.push_back(random_() % count);
  return lanes;
}

}  // namespace pairbatch
