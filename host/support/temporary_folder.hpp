#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <pairbatch/error.hpp>

namespace pairbatch {

// Only this user can enter it, and it goes with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "pairbatch-XXXXXX") {
    if (mkdtemp(path_.data()) != nullptr) return;
    throw Error(ErrorCode::device_failed, "cannot make the folder " + path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string operator/(std::string_view name) const { return std::filesystem::path(path_) / name; }

  void write(std::string_view name, std::string_view contents) const {
    if (std::ofstream(*this / name, std::ios::binary) << contents << std::flush) return;
    throw Error(ErrorCode::device_failed, "cannot write in " + path_ + "; is its disk full?");
  }

  [[nodiscard]] std::string read(std::string_view name) const {
    std::ostringstream contents;
    contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
    return std::move(contents).str();
  }

 private:
  std::string path_;
};

}  // namespace pairbatch
