#include "host/workers/worker.hpp"

#include <algorithm>

namespace pairbatch {

std::vector<std::uint8_t> Worker::compute(pairing::Shape shape,
                                          std::span<const std::uint8_t> records) {
  std::vector<std::uint8_t> results;
  while (!records.empty()) {
    const std::size_t count = std::min(capacity(shape).batch, records.size() / record_bytes_);
    const std::span<std::uint8_t> staged = stage(0, count);
    std::copy_n(records.begin(), staged.size(), staged.begin());
    records = records.subspan(staged.size());
    const std::span<const std::uint8_t> part = run(0, shape, count);
    results.insert(results.end(), part.begin(), part.end());
  }
  return results;
}

}  // namespace pairbatch
