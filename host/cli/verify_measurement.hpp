#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/timings.hpp"

namespace pairbatch::cli {

// One batch of single claims, each under a key of its own.
struct Workload {
  Suite suite = {};
  std::size_t claims = 1024;
  std::size_t messages = 0;  // as ClaimSampler takes it
  std::size_t bad = 0;       // at most `claims`
  bool loaded_keys = false;  // if not, every key is decoded and tested in every round

  [[nodiscard]] std::size_t distinct_messages() const {
    return messages == 0 ? claims : std::min(messages, claims);
  }

  // The same every time, with keys as bytes. The bad signatures are spread evenly.
  [[nodiscard]] std::vector<Claim> draw() const;
  [[nodiscard]] bool is_bad(std::size_t index) const {
    return (index * bad + claims / 2) % claims < bad;
  }
};

// A workload that is ready to be timed.
class VerifyRound {
 public:
  VerifyRound(Context& context, const Workload& workload);

  // Throws Error if any verdict is wrong.
  void run();

 private:
  Verifier verifier_;
  std::vector<Claim> claims_;
  std::vector<Verdict> expected_;
};

struct VerifyMeasurement {
  Workload workload;
  std::string security;
  std::vector<Placement> placements;
  Timings rounds;
  double check_rate = 0;
};

// Times the public API from bytes to verdicts, for about `seconds`. Throws std::invalid_argument
// if a device is a simulator or an emulator.
VerifyMeasurement measure(const Options& options, const Workload& workload, double seconds);

// One object, in the format of docs/formats.md.
std::string as_json(const VerifyMeasurement& report);

}  // namespace pairbatch::cli
