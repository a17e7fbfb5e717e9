// A worker turns records in host memory into results: a kernel on a device, or the reference.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace pairbatch {

struct Slice {
  std::size_t count = 0;
  std::span<const std::uint8_t> records;
  std::span<std::uint8_t> results;
};

// Records that one or more workers take slices from, until none is left.
class SharedBatch {
 public:
  explicit SharedBatch(const Slice& whole) : whole_(whole) {}

  // The count is 0 at the end.
  Slice take(std::size_t most);

  // Leaves nothing to take, so that the other workers stop soon after one has failed.
  void abandon() { next_ = whole_.count; }

  [[nodiscard]] std::size_t slices_taken() const { return slices_taken_; }

 private:
  Slice whole_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> slices_taken_ = 0;
};

class Worker {
 public:
  virtual ~Worker() = default;

  // Returns once the batch has no more to take, and all that this worker took is computed.
  virtual void drain(SharedBatch& batch) = 0;

  // Returns the number of launches.
  std::size_t compute(const Slice& whole);
};

// Several workers on one batch, each on a thread of its own. Faster ones take more slices.
class Team final : public Worker {
 public:
  void add(std::unique_ptr<Worker> member) { members_.push_back(std::move(member)); }
  void drain(SharedBatch& batch) override;

 private:
  std::vector<std::unique_ptr<Worker>> members_;
};

}  // namespace pairbatch
