#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <pairbatch/suite.hpp>

#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch::signature {

using View = std::span<const std::uint8_t>;

inline View bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline Bytes copy_of(View bytes) { return {bytes.begin(), bytes.end()}; }

// Tables of what strangers send are ordered, as a hash could be made to collide.
struct ByEveryByte {
  bool operator()(View a, View b) const { return std::ranges::lexicographical_compare(a, b); }
};

// Fixed-width records or results, side by side. Views of them survive a move.
class Rows {
 public:
  Rows() = default;
  Rows(std::size_t count, std::size_t width, Secrecy secrecy = Secrecy::none)
      : width_(width), bytes_(count * width, secrecy) {}

  [[nodiscard]] std::size_t size() const { return bytes_.size() / width_; }
  [[nodiscard]] View bytes() const { return bytes_; }
  [[nodiscard]] std::span<std::uint8_t> bytes() { return bytes_; }
  View operator[](std::size_t row) const { return bytes().subspan(row * width_, width_); }
  std::span<std::uint8_t> operator[](std::size_t row) {
    return bytes().subspan(row * width_, width_);
  }

  [[nodiscard]] std::vector<View> views() const {
    std::vector<View> all(size());
    for (std::size_t row = 0; row < all.size(); ++row) all[row] = (*this)[row];
    return all;
  }

  // All the parts, in order, cut into rows.
  static Rows joined(std::span<const View> parts, std::size_t width) {
    std::size_t total = 0;
    for (const View part : parts) total += part.size();
    Rows rows(total / width, width);
    std::uint8_t* next = rows.bytes_.data();
    for (const View part : parts) next = std::copy(part.begin(), part.end(), next);
    return rows;
  }

 private:
  std::size_t width_ = 1;
  Storage<std::uint8_t> bytes_;
};

}  // namespace pairbatch::signature
