#pragma once

#include <sys/mman.h>

#include <memory>
#include <string>

#include <pairbatch/error.hpp>

#include "host/support/descriptor.hpp"

namespace pairbatch {

// Compiled code for whatever wants a path. It leaves nothing behind, however this process ends.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents)
      : file_(std::make_shared<Descriptor>(memfd_create("pairbatch", MFD_CLOEXEC))) {
    if (write(file_->get(), contents.data(), contents.size()) == std::ssize(contents)) return;
    throw Error(ErrorCode::device_failed, "cannot hold compiled code in memory");
  }

  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_->get()); }

 private:
  std::shared_ptr<Descriptor> file_;
};

}  // namespace pairbatch
