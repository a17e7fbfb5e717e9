#include "host/scheduler/policy.hpp"

#include <algorithm>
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
    return queue.key.priority != Priority::ordinary || queue.records >= pace(queue).batch ||
           (is_idle_for(queue) && due(queue) <= now);
  }

  // A device that is overdue is expected to take as long again, so a stalled one loses its claim.
  [[nodiscard]] Duration backlog_of(std::size_t who) const {
    const DeviceState& state = devices[who];
    return state.jobs_in_flight.empty() ? Duration(0) : std::chrono::abs(state.expected_free - now);
  }

  [[nodiscard]] std::size_t done_by(Duration time, std::size_t who, const QueueState& queue) const {
    return queue.paces[who] ? queue.paces[who]->records_within(time - backlog_of(who)) : 0;
  }

  // What this device would have done by the soonest time at which all could have done the queue.
  // That may be nothing, but not for all of them.
  [[nodiscard]] std::size_t share_of(const QueueState& queue) const {
    Duration too_soon{0};
    Duration enough = backlog_of(device) + pace(queue).time_for(queue.records);
    while (devices.size() > 1 && enough - too_soon > Duration(1)) {
      const Duration middle = too_soon + (enough - too_soon) / 2;
      std::size_t done = 0;
      for (std::size_t who = 0; who < devices.size(); ++who) done += done_by(middle, who, queue);
      (done < queue.records ? too_soon : enough) = middle;
    }
    return std::min({queue.records, pace(queue).batch, done_by(enough, device, queue)});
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
      if (!is_ready(*host) || host->key.priority < queue.key.priority) continue;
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
    return std::tie(b->key.priority, std::max(a->oldest, a->last_launch), b->key.shape) <
           std::tie(a->key.priority, std::max(b->oldest, b->last_launch), a->key.shape);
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
      ask_again_by(now + std::max(shortest, situation.pace(*queue).time_for(1)));
    }
  }
  return decision;
}

}  // namespace pairbatch::scheduler
