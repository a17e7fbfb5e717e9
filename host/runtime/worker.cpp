#include "host/runtime/worker.hpp"

#include <algorithm>

#include "host/devices/common/device.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch {

void Worker::compute(pairing::Shape shape, std::span<const std::uint8_t> records,
                     const std::function<void(std::span<const std::uint8_t>)>& take) {
  while (!records.empty()) {
    interruption_point();
    const std::size_t count = std::min(capacity(shape).batch, records.size() / record_bytes_);
    try {
      std::copy_n(records.begin(), count * record_bytes_, stage(0, count).begin());
      take(run(0, shape, count));
      records = records.subspan(count * record_bytes_);
    } catch (const OutOfDeviceMemory&) {
      if (capacity(shape).batch >= count) throw;
    }
  }
}

std::vector<std::uint8_t> Worker::compute(pairing::Shape shape,
                                          std::span<const std::uint8_t> records) {
  std::vector<std::uint8_t> results;
  compute(shape, records, [&](std::span<const std::uint8_t> part) {
    results.insert(results.end(), part.begin(), part.end());
  });
  return results;
}

}  // namespace pairbatch
