#include "host/runtime/local_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "host/support/interruption_point.hpp"

namespace pairbatch {

Storage<std::uint8_t> LocalKernel::compute(std::span<const std::uint8_t> records) {
  const Kernel& kernel = worker.kernel();
  const std::size_t count = records.size() / kernel.record_bytes;
  Storage<std::uint8_t> results(count * kernel.result_bytes, kernel.secrecy);
  auto next = results.begin();
  try {
    worker.compute({}, records, [&](std::span<const std::uint8_t> part) {
      next = std::ranges::copy(part, next).out;
    });
  } catch (...) {
    wipe(count);
    throw;
  }
  wipe(count);
  return results;
}

// Records of zeros take the same path as any, and so overwrite every register and stack slot.
void LocalKernel::wipe(std::size_t records) {
  if (worker.kernel().secrecy == Secrecy::none) return;
  const Interruptible not_now(nullptr);
  const Capacity capacity = worker.capacity({});
  const std::span staged =
      worker.stage(0, std::max(std::min(records, capacity.batch), capacity.lanes));
  explicit_bzero(staged.data(), staged.size());
  worker.run(0, {}, capacity.lanes);
}

}  // namespace pairbatch
