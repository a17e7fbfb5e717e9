#include "host/runtime/worker.hpp"

#include "host/devices/common/device.hpp"

namespace pairbatch {

Bytes Worker::compute(pairing::Shape shape, View records, bool as_if_full) {
  Bytes results;
  while (!records.empty()) {
    interruption_point();
    const std::size_t count = std::min(capacity(shape).batch, records.size() / record_bytes);
    try {
      run({shape, count,
           [&](std::span<std::uint8_t> to) { std::copy_n(records.begin(), to.size(), to.begin()); },
           [&](View /*records*/, View part) { append(results, part); }, interruption_point,
           Priority::ordinary, as_if_full});
      records = records.subspan(count * record_bytes);
    } catch (const OutOfDeviceMemory&) {
      if (capacity(shape).batch >= count) throw;
    }
  }
  return results;
}

}  // namespace pairbatch
