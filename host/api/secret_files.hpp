// Small files that hold secrets. Streams would leave copies in buffers that cannot be wiped. No
// message quotes a file, and every failure is an Error.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch {

class SecretFile {
 public:
  // `what` it should be, such as "a secret key", is for messages.
  SecretFile(std::string path, std::string_view what, std::size_t longest = 1024);

  // Without a byte-order mark.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool is_too_long() const { return is_too_long_; }

  void require_private() const;

 private:
  std::string path_;
  std::string_view what_;
  Descriptor file_;
  Storage<char> buffer_;
  std::string_view text_;
  bool is_too_long_ = false;
};

// With mode 0600, and never over another file.
void write_secret_file(const std::string& path, std::span<const char> text);

// Hex digits, with or without 0x, and with any blanks around them. Empty if it is anything else.
Storage<std::uint8_t> secret_from_hex(std::string_view text);

}  // namespace pairbatch
