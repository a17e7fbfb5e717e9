#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "host/scheduler/backlog.hpp"

namespace pairbatch::scheduler {

// Pieces of requests that one worker computes together. While it runs they are its alone, so it
// needs no lock.
struct Launch {
  std::shared_ptr<Job> job;
  std::size_t device = 0;
  pairing::Shape shape = pairing::Shape::dd;
  Priority priority = Priority::ordinary;
  std::size_t count = 0;
  std::vector<Piece> pieces;

  Time started;
  Time computed;
  bool has_loaded_kernels = false;
  SpotCheck::Sample sample;
  std::optional<Error> device_error;  // it failed, or the reference disagreed with it
  bool was_too_large = false;         // it failed for want of memory, and less may fit
  std::exception_ptr request_error;   // which says nothing against the device

  // Gathers the records, computes and checks them, and scatters the results if they are good.
  // Between a plan's steps it calls `give_way`, and stops if nobody wants the results any more.
  void run(const std::function<void()>& give_way);

  // Hands the reference's results to their requests, which needs the scheduler's lock.
  void pin_sample() const;

 private:
  void deliver(View records, View results);
};

}  // namespace pairbatch::scheduler
