#pragma once

#include <string>
#include <string_view>

#include "host/support/child_process.hpp"

namespace pairbatch {

// Only this user can enter it, and it goes with all that it holds, even if this process is killed.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string operator/(std::string_view name) const;

  void write(std::string_view name, std::string_view contents) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::string path_;
  ChildProcess sweeper_;
};

}  // namespace pairbatch
