#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <pairbatch/context.hpp>

namespace pairbatch::python {

// Notices are kept until Python asks. A device's thread that waited for the GIL would deadlock with
// whoever holds it to destroy the context.
class NotingContext {
  std::mutex mutex_;
  std::vector<std::string> notices_;

  Options noting(Options options) {
    options.on_notice = [this](std::string_view notice) {
      const std::lock_guard lock(mutex_);
      notices_.emplace_back(notice);
    };
    return options;
  }

 public:
  explicit NotingContext(const Options& options) : context(noting(options)) {}

  std::vector<std::string> take_notices() {
    const std::lock_guard lock(mutex_);
    return std::exchange(notices_, {});
  }

  Context context;
};

}  // namespace pairbatch::python
