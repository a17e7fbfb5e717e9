#include "host/api/calibration.hpp"

#include <algorithm>
#include <chrono>
#include <sstream>

#include <fmt/format.h>

#include "host/devices/common/kernel_cache.hpp"
#include "host/runtime/known_answers.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch {
namespace {

constexpr double clear_gain = 1.04;

// A launch that lasts this long has no overhead left for a larger one to spread.
constexpr double long_launch_seconds = 0.01;

// From host memory to host memory. A pairing takes the same time whatever its points.
Trial timed(const Options& options, const pairing::Curve& curve, pairing::Pairing pairing,
            double to_beat) {
  using Clock = std::chrono::steady_clock;
  Context context(options);
  const Placement placement = context.prepare(curve.name, name_of(pairing)).front();
  const std::size_t launches = placement.threads == 0 ? 4 : 1;  // a card overlaps its copies
  const std::size_t count = std::min(launches * placement.batch, 2 * largest_batch);
  const Bytes record = self_test_for(curve, pairing, pairing::Shape::dd).answers.back().record;
  Bytes records;
  for (std::size_t i = 0; i < count; ++i)
    records.insert(records.end(), record.begin(), record.end());
  Bytes results(count * curve.result_bytes());

  Trial trial = {.batch = placement.batch,
                 .least_batch = placement.lanes * std::max<std::size_t>(placement.threads, 1)};
  const Clock::time_point enough = Clock::now() + std::chrono::milliseconds(40);
  for (int round = 0; round < 2 || Clock::now() < enough; ++round) {
    const Clock::time_point start = Clock::now();
    context.pair(curve.name, name_of(pairing), records, results);
    const std::chrono::duration<double> took = Clock::now() - start;
    trial.rate = std::max(trial.rate, static_cast<double>(count) / took.count());
    if (trial.rate < to_beat / 2 && took.count() > long_launch_seconds) break;
  }
  return trial;
}

// A field that is not built in would pay a compilation for each width of vector.
std::vector<std::string> variants_to_try(const DeviceInfo& device, std::string_view engine,
                                         const pairing::Curve& curve) {
  const std::vector<std::string> one_of_each = variants_named(device, engine, curve);
  return engine.empty() && !curve.is_user_defined ? variants_for(device, curve.field) : one_of_each;
}

}  // namespace

Tuning best_tuning(std::span<const std::string> variants, const TryOut& try_out) {
  Tuning best = {variants.front()};
  Trial its;
  const auto gains = [&](const Tuning& rival) {
    const Trial trial = try_out(rival, its.rate);
    if (trial.rate <= clear_gain * its.rate) return false;
    // The best so far may have been unlucky.
    if (its.rate > 0) its.rate = std::max(its.rate, try_out(best, trial.rate).rate);
    if (trial.rate <= clear_gain * its.rate) return false;
    best = rival;
    its = trial;
    return true;
  };
  // Each engine's first form, and then the winner's next: narrower vectors, or packed.
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (i == 0 || engine_of(variants[i]) != engine_of(variants[i - 1])) gains({variants[i]});
  }
  const auto next = std::ranges::find(variants, best.variant) + 1;
  if (next != variants.end() && engine_of(*next) == engine_of(best.variant)) gains({*next});
  if (its.rate == 0) return best;

  const auto may_grow = [&] {
    return 4 * its.batch <= largest_batch &&
           static_cast<double>(its.batch) / its.rate < long_launch_seconds;
  };
  while (may_grow() && gains({best.variant, 4 * its.batch})) continue;
  if (best.batch > 0) return best;
  const auto quarter = [&] { return its.batch / 4 / its.least_batch * its.least_batch; };
  while (quarter() > 0 && gains({best.variant, quarter()})) continue;
  return best;
}

Tuning measured_tuning(const DeviceInfo& device, Options options, const pairing::Curve& curve,
                       pairing::Pairing pairing) {
  options.devices = {device.name};
  return best_tuning(
      variants_to_try(device, options.engine, curve), [&](const Tuning& each, double to_beat) {
        options.engine = each.variant;
        options.batch = each.batch;
        try {
          return timed(options, curve, pairing, to_beat);
        } catch (const Error&) {
          return Trial();  // the pool reports the cause, if it ever needs that engine
        }
      });
}

std::optional<Tuning> calibrated(const DeviceInfo& device, const Options& options,
                                 const pairing::Curve& curve, pairing::Pairing pairing) {
  const std::vector<std::string> variants = variants_to_try(device, options.engine, curve);
  const std::string task = fmt::format("calibration of {} {}", curve.name, options.algorithm);
  const std::string choices =
      fmt::format("{} {} {}", version(), options.threads, fmt::join(variants, " "));
  const KernelCache::Key key = {task, choices, device.description};
  const std::filesystem::path directory = KernelCache::default_directory();
  const KernelCache cache(directory);
  if (const std::optional<std::string> entry = cache.find(key)) {
    Tuning tuning;
    std::istringstream(*entry) >> tuning.variant >> tuning.batch;
    if (std::ranges::count(variants, tuning.variant) > 0 && tuning.batch <= largest_batch)
      return tuning;
  }
  if (directory.empty() || cache.complain_if_shared(options.on_notice)) return {};
  if (!cache.store({"whether this folder can be written"}, "yes")) return {};

  Tuning best = measured_tuning(device, options, curve, pairing);
  cache.store_or_complain(key, fmt::format("{} {}", best.variant, best.batch), options.on_notice);
  return best;
}

}  // namespace pairbatch
