// The steps that plans are made of, on arrays that stay on one device. reduce.hpp adds one more.
#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "host/runtime/array.hpp"
#include "host/runtime/device_engine.hpp"
#include "host/support/bytes.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch {

// Rows that the host will want. All that are asked for come in one download, when one is first
// read.
class Download {
  friend class Executor;
  Array array_;
  std::optional<Rows> rows_;
};

struct Sorted {
  Array order;   // the indices of the rows, by rising key and otherwise as they were
  Array places;  // the inverse
  std::vector<std::size_t> starts;  // of each class in that order, and then the end
};

// One run of a plan, on one thread. Steps are queued, and any array may be empty. Behind a driver,
// a download throws Error unless every step that led to it has run.
class Executor {
 public:
  // The checkpoint is called between launches, with none running. It may wait, or throw.
  // A map is cut into launches of the size that its kernel prefers, or of `least_launch` if more.
  explicit Executor(DeviceEngine& engine, std::function<void()> checkpoint = interruption_point,
                    std::size_t least_launch = 0, Priority its_priority = Priority::ordinary);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor();

  [[nodiscard]] DeviceEngine& engine() const { return engine_; }

  const Priority priority;

  // For a self-test: each map takes the kernel of a full launch, however few its rows.
  bool as_if_full = false;

  // For the host to fill. They hold anything at first.
  Rows stage(std::size_t count, std::size_t width);
  Array upload(const Rows& rows);
  Array upload(View bytes, std::size_t width);

  // Runs the program on each row of the columns, taken side by side.
  Array map(const ProgramHandle& program, std::span<const Array> columns,
            Memory memory = Memory::resident);
  Array map(const ProgramHandle& program, const Array& records, Memory memory = Memory::resident) {
    return map(program, {&records, 1}, memory);
  }

  // These copy nothing themselves, unless the rows already have indices.
  Array gather(const Array& rows, const Indices& indices);
  Array gather(const Array& rows, const Array& indices);

  // One after another, or as the columns of wider rows.
  Array join(std::span<const Array> parts);
  Array side_by_side(std::span<const Array> columns);

  // The same rows with no indices, to be gathered from more than once.
  Array settle(const Array& rows);

  // The keys are big-endian, of up to 4 bytes, and below `classes`.
  Sorted sort(const Array& keys, std::size_t classes);

  // If the device expands: the uniform bytes of each message, as runtime/expand.h has it.
  Array expand(const Rows& messages_and_tag, pb_expansion step);

  std::shared_ptr<Download> request(const Array& rows);
  Rows rows_of(Download& download);
  Rows download(const Array& rows) { return rows_of(*request(rows)); }

  // A caller's own memory on the device, and a step that writes to it and waits.
  Array borrow(const void* memory, std::size_t count, std::size_t width);
  void store(const Array& rows, const Array& borrowed);

  // For all the steps so far. Their arrays may then be used by other runs.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  struct Running {
    const NamedProgram* program;
    std::size_t records;
    Clock::time_point start;
  };

  std::shared_ptr<Block> allocate(std::size_t bytes, Memory memory = Memory::resident);
  Buffer& use(const std::shared_ptr<Block>& block);
  Gather describe(const Array& rows, std::size_t to_offset, std::size_t to_stride);
  void copy(const Array& rows, const Array& to, const std::shared_ptr<Block>& sealed);
  Array join(std::span<const Array> parts, Memory memory);
  void launch(const NamedProgram& program, const Kernel& kernel, std::span<const Array> columns,
              const Array& results);
  void bring_back(const std::shared_ptr<Block>& block);
  void bring_back_requested();

  DeviceEngine& engine_;
  std::function<void()> checkpoint_;
  std::size_t least_launch_;
  std::shared_ptr<void> right_of_way_;
  bool has_launched_ = false;
  std::optional<Running> running_;
  std::vector<std::shared_ptr<Download>> requested_;
  std::vector<std::shared_ptr<Block>> in_use_;  // by steps that may not have finished
  std::unique_ptr<Queue> queue_;                // after those, so that it finishes before they go
};

}  // namespace pairbatch
