#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "host/devices/common/device.hpp"

namespace pairbatch {

// Allocating on a card stalls all its queues, and on the host it faults in every page. So buffers
// are kept, unless they are secret. Threads may share it.
class BufferPool {
 public:
  using Kind = std::pair<std::size_t, Memory>;  // with its capacity

  explicit BufferPool(std::shared_ptr<Device> device);

  static Kind kind_for(std::size_t bytes, Memory memory);
  std::unique_ptr<Buffer> take(Kind kind);
  void put_back(Kind kind, std::unique_ptr<Buffer> buffer);

 private:
  void clear();

  std::shared_ptr<Device> device_;
  std::size_t most_idle_bytes_;
  std::mutex mutex_;
  std::multimap<Kind, std::unique_ptr<Buffer>> idle_;
  std::size_t idle_bytes_ = 0;
};

// A buffer while arrays refer to it.
struct Block {
  Block(std::shared_ptr<BufferPool> its_pool, std::size_t its_bytes, Memory memory);
  explicit Block(std::unique_ptr<Buffer> borrowed)
      : buffer(std::move(borrowed)), is_reusable(false) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block();

  std::shared_ptr<BufferPool> pool;
  BufferPool::Kind kind;
  std::unique_ptr<Buffer> buffer;
  std::size_t bytes = 0;  // of its rows, which the seal follows

  std::optional<std::uint64_t> seal;  // what that will be, if all the work on it is done
  bool has_fresh_seal = false;        // which no other array has had
  std::atomic<bool> is_reusable;      // not if a launch that was left behind may write to it
};

}  // namespace pairbatch
