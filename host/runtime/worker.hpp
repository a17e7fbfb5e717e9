// A worker turns records in host memory into results: kernels on a device, or the reference.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/curves/shape.hpp"

namespace pairbatch {

struct Capacity {
  std::size_t lanes = 1;  // records in a group, which run in step
  std::size_t wave = 1;   // records that take no longer than one does
  std::size_t batch = 1;  // records in a full launch
};

// Each slot holds one launch. Different slots may be used at once, from different threads.
class Worker {
 public:
  Worker(std::size_t slots, std::size_t record_bytes)
      : slots_(slots), record_bytes_(record_bytes) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  [[nodiscard]] std::size_t slots() const { return slots_; }
  [[nodiscard]] std::size_t record_bytes() const { return record_bytes_; }
  [[nodiscard]] virtual Capacity capacity(pairing::Shape shape) const = 0;

  // Where to put the records of the slot's next launch.
  virtual std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) = 0;

  // Computes them. The results stay in place until the slot is next staged.
  virtual std::span<const std::uint8_t> run(std::size_t slot, pairing::Shape shape,
                                            std::size_t count) = 0;

  // Any number of records, one launch after another in slot 0.
  void compute(pairing::Shape shape, std::span<const std::uint8_t> records,
               const std::function<void(std::span<const std::uint8_t> results)>& take);
  std::vector<std::uint8_t> compute(pairing::Shape shape, std::span<const std::uint8_t> records);

 private:
  std::size_t slots_;
  std::size_t record_bytes_;
};

}  // namespace pairbatch
