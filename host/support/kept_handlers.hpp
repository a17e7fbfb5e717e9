#pragma once

#include <array>
#include <csignal>

namespace pairbatch {

// When its scope ends, undoes what a driver has done to the program's signal handlers. The LLVM in
// most OpenCL drivers takes over a dozen of them, SIGINT and SIGTERM included.
class KeptHandlers {
 public:
  KeptHandlers();
  KeptHandlers(const KeptHandlers&) = delete;
  KeptHandlers& operator=(const KeptHandlers&) = delete;
  ~KeptHandlers();

 private:
  static constexpr int standard_signals = 32;
  std::array<struct sigaction, standard_signals> before_{};
};

}  // namespace pairbatch
