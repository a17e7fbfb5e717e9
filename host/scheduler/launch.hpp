#pragma once

#include <optional>
#include <vector>

#include "host/runtime/spot_check.hpp"
#include "host/runtime/worker.hpp"
#include "host/scheduler/backlog.hpp"

namespace pairbatch::scheduler {

// Pieces of requests that one worker computes together. While it runs they are its alone, so it
// needs no lock.
struct Launch {
  std::size_t job = 0;
  pairing::Shape shape = pairing::Shape::dd;
  std::size_t count = 0;
  std::vector<Piece> pieces;

  Time started;
  Time computed;
  SpotCheck::Sample sample;
  std::optional<Error> device_error;     // it failed, or the reference disagreed with it
  bool was_too_large = false;            // it failed for want of memory, and less may fit
  std::optional<Error> reference_error;  // which says nothing against the device

  // Gathers the records, computes and checks them, and scatters the results if they are good.
  void run(Worker& worker, std::size_t slot, SpotCheck* check);

  // Hands the reference's results to their requests, which needs the scheduler's lock.
  void pin_sample() const;
};

}  // namespace pairbatch::scheduler
