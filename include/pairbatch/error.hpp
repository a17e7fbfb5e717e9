#pragma once

#include <stdexcept>
#include <string>

namespace pairbatch {

// The numbers never change. Later releases may add more, below the 100 of pairbatch.h.
enum class ErrorCode {
  invalid_argument = 1,    // an unknown name, an option out of range, a buffer of the wrong size
  device_unavailable = 2,  // the device or engine is absent, or the reference is not installed
  device_failed = 3,       // a driver call failed
  wrong_result = 4,        // a known answer or the reference disagreed with a device
  cancelled = 5,
};

// Why a whole call failed. A bad record is not an Error: its result carries a Status.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace pairbatch
