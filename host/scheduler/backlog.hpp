#pragma once

#include <list>
#include <map>
#include <memory>
#include <vector>

#include "host/scheduler/request.hpp"

namespace pairbatch::scheduler {

struct Piece {
  std::shared_ptr<Request> request;
  Run run;
};

// The records that wait for a launch, queued by job, shape and priority. In a queue, each client
// has a line of its own. It has no lock.
class Backlog {
 public:
  void push_back(Piece piece);
  void push_front(Piece piece);  // for work that is redone, and has waited already

  // Moves records to the end of `pieces`, in equal shares from the front of each line.
  void take(const Take& take, Time now, std::vector<Piece>& pieces);

  // Removes all of a request, and returns how many records that was.
  std::size_t remove(const Request& request);

  [[nodiscard]] const std::shared_ptr<Job>& job_of(const QueueKey& key) const {
    return queues_.at(key).lines.begin()->second.front().request->job;
  }

  // Without their paces.
  [[nodiscard]] std::vector<QueueState> states() const;

 private:
  using Line = std::list<Piece>;

  struct Queue {
    std::map<std::uint64_t, Line> lines;  // by client, and none is empty
    std::size_t records = 0;
    std::uint64_t last_client = 0;
    Time last_launch;
  };

  Line& make_room_for(const Piece& piece);

  std::map<QueueKey, Queue> queues_;  // none is empty
};

}  // namespace pairbatch::scheduler
