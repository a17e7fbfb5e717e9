#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <span>
#include <vector>

#include <pairbatch/error.hpp>
#include <pairbatch/ticket.hpp>

#include "host/scheduler/job.hpp"

namespace pairbatch::scheduler {

// Consecutive positions in a request's sorted order, all of one shape.
struct Run {
  pairing::Shape shape = pairing::Shape::dd;
  std::size_t first = 0;
  std::size_t count = 0;
};

// The records of one caller, from submission until each has a result or the whole has failed.
class Request {
 public:
  // The caller keeps the two buffers alive, as `keep_alive` may do for it.
  struct Buffers {
    std::size_t count = 0;
    std::span<const std::uint8_t> records;
    std::span<std::uint8_t> results;
    std::shared_ptr<void> keep_alive = {};
  };

  // Sorts by shape.
  Request(std::shared_ptr<Job> its_job, Priority its_priority, Buffers buffers,
          std::uint64_t its_client = 0);

  [[nodiscard]] std::size_t count() const { return buffers_.count; }
  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }

  // These copy a run to or from the front of the bytes, and return the rest of them.
  [[nodiscard]] std::span<std::uint8_t> gather(const Run& run, std::span<std::uint8_t> to) const;
  [[nodiscard]] std::span<const std::uint8_t> scatter(const Run& run,
                                                      std::span<const std::uint8_t> from) const;

  // The reference's result for a position, which stands whatever a device later makes of it.
  void pin(std::size_t position, std::span<const std::uint8_t> result);

  // Lets go of the job, and wakes whoever waits. `error` must not change afterwards.
  void conclude();
  [[nodiscard]] bool is_concluded() const { return concluded_; }

  // Unless the request keeps its buffers alive itself, they are not touched from now on. So the
  // caller need not wait for launches to end.
  void let_go_of_buffers();

  // Waits, at an interruption point, and then throws the error if there is one.
  [[nodiscard]] std::span<const std::uint8_t> results() const;

  std::shared_ptr<Job> job;
  const Priority priority;
  const std::uint64_t client;
  std::function<void(const std::shared_ptr<Request>&)> on_concluded;

  // The rest belongs to the scheduler, under its lock.
  Time arrival;
  std::vector<std::shared_ptr<void>> rights_of_way;  // until it is launched
  std::size_t unsettled = 0;                         // records that are queued or in a launch
  std::exception_ptr error;
  std::atomic<bool> has_failed = false;  // the same, for its launches to read
  std::optional<Departure> departure;
  std::vector<std::pair<std::size_t, Run>> computed_by;  // each with its device

 private:
  Buffers buffers_;
  mutable std::shared_mutex buffers_mutex_;
  bool has_buffers_ = true;
  std::vector<std::size_t> order_;  // the record at each position; empty if that is the position
  std::vector<Run> runs_;
  std::vector<std::pair<std::size_t, std::vector<std::uint8_t>>> pinned_;
  std::atomic<bool> concluded_ = false;
  mutable std::mutex waiting_mutex_;
  mutable std::condition_variable has_concluded_;
};

}  // namespace pairbatch::scheduler
