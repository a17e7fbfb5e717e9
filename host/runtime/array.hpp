// Rows of one width, on a device or on the host. Copies are views of the same memory.
#pragma once

#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "host/runtime/buffer_pool.hpp"

namespace pairbatch {

// Numbers of rows. They are public: no secret may choose one.
using Indices = std::vector<std::uint32_t>;
inline constexpr std::uint32_t no_row = PB_NO_ROW;  // stands for zeros

inline Indices counting(std::size_t count) {
  Indices all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// On a device, where no step changes it once it is written.
struct Array {
  static Array all_of(std::shared_ptr<Block> block, std::size_t count, std::size_t width) {
    return {.block = std::move(block), .count = count, .width = width, .stride = width};
  }

  [[nodiscard]] Array slice(std::size_t first, std::size_t rows) const {
    Array part = *this;
    part.count = rows;
    (indices ? part.first_index : part.offset) += indices ? first : first * stride;
    return part;
  }

  // The same bytes of every row.
  [[nodiscard]] Array column(std::size_t first_byte, std::size_t bytes) const {
    Array part = *this;
    part.offset += first_byte;
    part.width = bytes;
    return part;
  }

  // The same bytes, in rows of another width. There must be no indices, and no gaps.
  [[nodiscard]] Array reshaped(std::size_t new_width) const {
    return {block, count * width / new_width, new_width, offset, new_width};
  }

  [[nodiscard]] bool is_whole_block() const {
    return !indices && offset == 0 && stride == width && count * width == block->bytes;
  }

  std::shared_ptr<Block> block;
  std::size_t count = 0;
  std::size_t width = 0;
  std::size_t offset = 0;  // in bytes, as is the stride
  std::size_t stride = 0;

  // If there are any, they choose the rows. Whichever step reads the array gathers them.
  std::shared_ptr<Block> indices = {};
  std::size_t first_index = 0;
};

// Side by side on the host, in memory that a device can copy from or has copied to.
class Rows {
 public:
  explicit Rows(Array mirrored)
      : array_(std::move(mirrored)),
        bytes_(array_.block->buffer->host().subspan(array_.offset, array_.count * array_.width)) {}

  [[nodiscard]] std::size_t size() const { return array_.count; }
  [[nodiscard]] std::span<std::uint8_t> bytes() const { return bytes_; }
  std::span<std::uint8_t> operator[](std::size_t row) const {
    return bytes().subspan(row * array_.width, array_.width);
  }

  template <class Item>
  [[nodiscard]] std::span<Item> as() const {
    return {reinterpret_cast<Item*>(bytes().data()), bytes().size() / sizeof(Item)};
  }

 private:
  friend class Executor;
  Array array_;
  std::span<std::uint8_t> bytes_;
};

}  // namespace pairbatch
