// Latency against offered load. Single records arrive at random, as from many clients, at a share
// of the rate that large batches reach. Each latency runs from when its record was due to be
// submitted, so a late submitter cannot flatter it. It writes a line of JSON for each load.

#include <algorithm>
#include <chrono>
#include <random>
#include <thread>

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "bench/benchmarks.hpp"
#include "host/encoding/json_text.hpp"

namespace pairbatch::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t pool_size = 4096;

double batch_rate(const LoadOptions& options, const std::vector<std::uint8_t>& pool) {
  Context context(options.context);
  Seconds best = Seconds::max();
  for (int round = 0; round < 4; ++round) {
    const Clock::time_point start = Clock::now();
    context.pair(options.curve, {}, pool);
    best = std::min<Seconds>(best, Clock::now() - start);
  }
  return pool_size / best.count();
}

void offer(const LoadOptions& options, const std::vector<std::uint8_t>& pool, double share,
           double rate) {
  const std::size_t width = pool.size() / pool_size;
  const auto count = static_cast<std::size_t>(share * rate * options.seconds) + 1;
  std::vector<double> latencies(count, -1);
  Statistics totals;
  {
    Context context(options.context);
    context.prepare(options.curve);
    std::mt19937_64 random(count);
    std::exponential_distribution<double> gap(share * rate);
    Clock::time_point due = Clock::now();
    for (std::size_t i = 0; i < count; ++i) {
      due += std::chrono::duration_cast<Clock::duration>(Seconds(gap(random)));
      std::this_thread::sleep_until(due);
      const auto note = [&latency = latencies[i], due](const Ticket&) {
        latency = Seconds(Clock::now() - due).count();
      };
      static_cast<void>(context.submit(options.curve, {},
                                       std::span(pool).subspan(i % pool_size * width, width),
                                       {.on_done = note}));
    }
    totals = context.statistics();
  }
  std::erase(latencies, -1);
  std::sort(latencies.begin(), latencies.end());
  const double median = latencies[latencies.size() / 2];
  const double slow = latencies[latencies.size() * 99 / 100];
  const double in_each =
      static_cast<double>(totals.launched_records) / static_cast<double>(totals.launches);
  const double refused = static_cast<double>(totals.refused) / static_cast<double>(count);
  fmt::print("{}\n", json::object({{"load", json::number(share)},
                                   {"per_second", json::number(share * rate)},
                                   {"median_seconds", json::number(median)},
                                   {"p99_seconds", json::number(slow)},
                                   {"records_per_launch", json::number(in_each)},
                                   {"refused", json::number(refused)}}));
}

}  // namespace

int print_latencies(LoadOptions options) {
  options.context.most_queued = pool_size;
  options.context.longest_wait =
      std::chrono::nanoseconds(static_cast<std::int64_t>(options.wait_ms * 1e6));
  const std::vector<std::uint8_t> pool = Sampler(options.curve, 1, options.shape).next(pool_size);
  const double rate = batch_rate(options, pool);
  for (const double share : {0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 1.5})
    offer(options, pool, share, rate);
  return 0;
}

}  // namespace pairbatch::bench
