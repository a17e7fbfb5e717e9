// The steps of the GPU report. Each gives its own members of the report's entry, or throws Error.
#pragma once

#include "host/cli/messages.hpp"
#include "host/encoding/json_text.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch::bench {

struct GpuSubject {
  FoundDevice device;
  std::string variant;
  const pairing::Curve* curve;

  [[nodiscard]] bool is_default() const {
    return variant == variants_for(device.info, curve->field).front();
  }
  [[nodiscard]] Context open() const {
    return Context({.devices = {device.info.name}, .engine = variant, .on_notice = cli::tell});
  }
};

json::Members check_known_answers(const GpuSubject& subject);
json::Members benchmark(const GpuSubject& subject);

// The claims are valid, and there is at least one.
json::Members verification(const GpuSubject& subject, std::vector<Claim> claims);

// Each load of sums and proofs, cut down to about so many points.
json::Members proofs(const GpuSubject& subject, std::size_t most_points);

}  // namespace pairbatch::bench
