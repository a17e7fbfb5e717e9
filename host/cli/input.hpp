#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/support/bytes.hpp"
#include "host/support/descriptor.hpp"

namespace pairbatch::cli {

// Without a value, there is no limit.
using Deadline = std::optional<std::chrono::steady_clock::time_point>;

// A file or a pipe, read through a window that grows only if its bytes are not consumed.
class Input {
 public:
  // "-" is standard input. This and fill() throw std::runtime_error.
  explicit Input(const std::string& path);

  // What has been read and not consumed. The record_padding bytes after it are readable, and the
  // first is zero.
  [[nodiscard]] std::string_view pending() const { return {&buffer_[begin_], end_ - begin_}; }
  void consume(std::size_t bytes) { begin_ += bytes; }

  // Reads more, which moves pending(). False at the end, or if the deadline comes first.
  bool fill(Deadline deadline = {});
  [[nodiscard]] bool ended() const { return ended_; }

  [[nodiscard]] const std::string& name() const { return name_; }

  // From 0 to 1, if the size is known.
  [[nodiscard]] std::optional<double> share_read() const;

 private:
  std::string name_;
  Descriptor file_;
  std::uint64_t file_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  bool ended_ = false;
};

// The whole of a file, or if it is longer than `most` bytes, a little more than those.
Bytes contents_of(const std::string& path, std::size_t most);

}  // namespace pairbatch::cli
