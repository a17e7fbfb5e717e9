#include "host/runtime/buffer_pool.hpp"

#include <bit>
#include <utility>

namespace pairbatch {

BufferPool::BufferPool(std::shared_ptr<Device> device)
    : device_(std::move(device)),
      most_idle_bytes_(std::size_t{device_->traits().has_driver ? 4096U : 64U} << 20) {}

// There are four sizes to an octave.
auto BufferPool::kind_for(std::size_t bytes, Memory memory) -> Kind {
  const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 4, 64);
  return {(bytes + step - 1) / step * step, memory};
}

std::unique_ptr<Buffer> BufferPool::take(Kind kind) {
  {
    const std::lock_guard lock(mutex_);
    if (auto kept = idle_.extract(kind)) {
      idle_bytes_ -= kind.first;
      return std::move(kept.mapped());
    }
  }
  try {
    return device_->allocate(kind.first, kind.second);
  } catch (const OutOfDeviceMemory&) {
    clear();
    return device_->allocate(kind.first, kind.second);
  }
}

void BufferPool::put_back(Kind kind, std::unique_ptr<Buffer> buffer) {
  std::unique_lock lock(mutex_);
  idle_.emplace(kind, std::move(buffer));
  const bool is_overfull = (idle_bytes_ += kind.first) > most_idle_bytes_;
  lock.unlock();
  if (is_overfull) clear();
}

void BufferPool::clear() {
  std::unique_lock lock(mutex_);
  const auto freed = std::exchange(idle_, {});
  idle_bytes_ = 0;
  lock.unlock();
}

Block::Block(std::shared_ptr<BufferPool> its_pool, std::size_t its_bytes, Memory memory)
    : pool(std::move(its_pool)),
      kind(BufferPool::kind_for(its_bytes + PB_SEAL_BYTES, memory)),
      buffer(pool->take(kind)),
      bytes(its_bytes),
      is_reusable(memory != Memory::secret) {}

Block::~Block() {
  if (is_reusable) pool->put_back(kind, std::move(buffer));
}

}  // namespace pairbatch
