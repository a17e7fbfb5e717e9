// How the device auto finds its engine and batch size: by timing them, once for each machine.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include <pairbatch/context.hpp>

#include "host/devices/common/device.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

inline constexpr std::size_t largest_batch = std::size_t{1} << 20;

struct Tuning {
  std::string variant;
  std::size_t batch = 0;  // 0 leaves it to the device

  bool operator==(const Tuning&) const = default;
};

struct Trial {
  double rate = 0;              // 0 if it does not work
  std::size_t batch = 0;        // that the device took
  std::size_t least_batch = 1;  // that leaves no lane or thread idle
};

// The second argument is the rate to beat, so that a hopeless trial can stop early.
using TryOut = std::function<Trial(const Tuning&, double)>;

// The best of the variants, and then of the batch sizes. The first variant and the device's own
// size give way only to a clear gain, as timings are noisy.
Tuning best_tuning(std::span<const std::string> variants, const TryOut& try_out);

// That search on a device, among the engines that the options allow. It serves all the curve's
// pairings.
Tuning measured_tuning(const DeviceInfo& device, Options options, const pairing::Curve& curve,
                       pairing::Pairing pairing);

// From the cache, or else measured and stored there. Without a cache to keep it in, a calibration
// would cost every process more than it saves, so there is none.
std::optional<Tuning> calibrated(const DeviceInfo& device, const Options& options,
                                 const pairing::Curve& curve, pairing::Pairing pairing);

}  // namespace pairbatch
