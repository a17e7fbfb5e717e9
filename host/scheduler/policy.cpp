#include "host/scheduler/policy.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace pairbatch::scheduler {
namespace {

struct Situation {
  std::span<const QueueState> queues;
  std::span<const DeviceState> devices;
  std::size_t device;
  Time now;
  Duration longest_wait;

  [[nodiscard]] const Pace& pace(const QueueState& queue) const { return *queue.paces[device]; }
  [[nodiscard]] bool is_idle_for(const QueueState& queue) const {
    return std::ranges::count(devices[device].jobs_in_flight, queue.key.job) == 0;
  }
  [[nodiscard]] Time due(const QueueState& queue) const { return queue.oldest + longest_wait; }

  [[nodiscard]] bool is_ready(const QueueState& queue) const {
    return queue.key.urgent || queue.records >= pace(queue).batch ||
           (is_idle_for(queue) && due(queue) <= now);
  }

  // A device that is overdue is expected to take as long again, so a stalled one loses its claim.
  [[nodiscard]] Duration time_to_finish(std::size_t who, const QueueState& queue,
                                        std::size_t records) const {
    const DeviceState& state = devices[who];
    const Duration backlog =
        state.jobs_in_flight.empty() ? Duration(0) : std::chrono::abs(state.expected_free - now);
    return backlog + queue.paces[who]->time_for(records);
  }

  [[nodiscard]] Duration best_rival(const QueueState& queue, std::size_t records) const {
    Duration best = Duration::max();
    for (std::size_t who = 0; who < devices.size(); ++who) {
      if (who != device && queue.paces[who])
        best = std::min(best, time_to_finish(who, queue, records));
    }
    return best;
  }

  // How many records this device should take, which may be none. The device that would finish
  // the whole queue first always takes some, so a queue is never left to nobody.
  [[nodiscard]] std::size_t share_of(const QueueState& queue) const {
    const Pace& mine = pace(queue);
    const std::size_t most = std::min(queue.records, mine.batch);
    if (time_to_finish(device, queue, most) <= best_rival(queue, 1)) return most;

    double total_rate = 0;
    for (const std::optional<Pace>& each : queue.paces) total_rate += each ? each->rate() : 0;
    const auto fair = static_cast<std::size_t>(
        std::ceil(static_cast<double>(queue.records) * mine.rate() / total_rate));
    const std::size_t share = std::min(most, mine.waves(fair) * mine.wave);
    return best_rival(queue, queue.records) < time_to_finish(device, queue, share) ? 0 : share;
  }

  [[nodiscard]] std::vector<Take> launch_of(const QueueState& host) const {
    const std::size_t records = share_of(host);
    if (records == 0) return {};
    std::vector<Take> takes = {{host.key, records}};
    const Pace& mine = pace(host);
    std::size_t spare = std::min(mine.batch, mine.waves(records) * mine.wave) - records;
    for (const QueueState* backfill : costliest_first(host.key.job)) {
      if (backfill == &host || !pairing::takes(host.key.shape, backfill->key.shape)) continue;
      if (backfill->records > spare) continue;
      takes.push_back({backfill->key, backfill->records});
      spare -= backfill->records;
    }
    return takes;
  }

  // The launch that serves a queue: the costliest ready one that would carry it, else its own.
  [[nodiscard]] std::vector<Take> launch_for(const QueueState& queue) const {
    for (const QueueState* host : costliest_first(queue.key.job)) {
      if (!is_ready(*host) || (queue.key.urgent && !host->key.urgent)) continue;
      std::vector<Take> takes = launch_of(*host);
      if (std::ranges::count(takes, queue.key, &Take::key) > 0) return takes;
    }
    return {};
  }

  [[nodiscard]] std::vector<const QueueState*> costliest_first(std::size_t job) const {
    std::vector<const QueueState*> found;
    for (const QueueState& queue : queues) {
      if (queue.key.job == job) found.push_back(&queue);
    }
    std::sort(found.begin(), found.end(),
              [](const auto* a, const auto* b) { return a->key > b->key; });
    return found;
  }
};

}  // namespace

Decision decide(std::span<const QueueState> queues, std::span<const DeviceState> devices,
                std::size_t device, Time now, Duration longest_wait) {
  const Situation situation{queues, devices, device, now, longest_wait};
  std::vector<const QueueState*> pressing;
  for (const QueueState& queue : queues) {
    if (queue.paces[device]) pressing.push_back(&queue);
  }
  std::stable_sort(pressing.begin(), pressing.end(), [](const auto* a, const auto* b) {
    return std::tie(b->key.urgent, a->oldest, b->key.shape) <
           std::tie(a->key.urgent, b->oldest, a->key.shape);
  });

  Decision decision;
  const auto ask_again_by = [&](Time time) {
    decision.ask_again = std::min(time, decision.ask_again.value_or(time));
  };
  for (const QueueState* queue : pressing) {
    if (!situation.is_ready(*queue)) {
      if (situation.is_idle_for(*queue)) ask_again_by(situation.due(*queue));
    } else if (std::vector<Take> takes = situation.launch_for(*queue); !takes.empty()) {
      return {std::move(takes)};
    } else {
      // It was left to another device, which may yet stall.
      constexpr Duration shortest = std::chrono::milliseconds(1);
      ask_again_by(now + std::max(shortest, situation.pace(*queue).wave_time));
    }
  }
  return decision;
}

}  // namespace pairbatch::scheduler
