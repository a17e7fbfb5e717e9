#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"

namespace pairbatch::cli {

// Standard output or a file. A regular file is written under another name and renamed by
// finish(), so a failed run leaves the old file alone, and the input may be its own output.
// Failures throw std::runtime_error. There may be only one at a time.
class Output {
 public:
  // "-" is standard output.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void finish();

  [[nodiscard]] bool is_terminal() const { return isatty(file_.get()) != 0; }

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path destination_;
  std::string draft_;  // empty unless there is one to rename or remove
  Descriptor file_;
};

// Writes the whole of a short output.
void write_text(const std::string& path, std::string_view text);

}  // namespace pairbatch::cli
