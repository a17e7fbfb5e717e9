#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "host/scheduler/request.hpp"

namespace pairbatch::scheduler {

struct Piece {
  std::shared_ptr<Request> request;
  Run run;
};

// The records that wait for a launch, queued by job, shape and urgency. It has no lock.
class Backlog {
 public:
  void push_back(Piece piece);
  void push_front(Piece piece);  // for work that is redone, and has waited already

  // Moves records from the front of a queue to the end of `pieces`.
  void take(const Take& take, std::vector<Piece>& pieces);

  // Removes all of a request, and returns how many records that was.
  std::size_t remove(const Request& request);

  [[nodiscard]] const std::shared_ptr<Job>& job_of(const QueueKey& key) const {
    return queues_.at(key).pieces.front().request->job;
  }

  // Without their paces.
  [[nodiscard]] std::vector<QueueState> states() const;

 private:
  struct Queue {
    std::deque<Piece> pieces;
    std::size_t records = 0;
  };

  std::deque<Piece>& make_room_for(const Piece& piece);

  std::map<QueueKey, Queue> queues_;  // none is empty
};

}  // namespace pairbatch::scheduler
