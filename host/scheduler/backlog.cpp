#include "host/scheduler/backlog.hpp"

#include <algorithm>

namespace pairbatch::scheduler {

std::deque<Piece>& Backlog::make_room_for(const Piece& piece) {
  Queue& queue = queues_[{piece.request->job->number, piece.run.shape, piece.request->urgent}];
  queue.records += piece.run.count;
  return queue.pieces;
}

void Backlog::push_back(Piece piece) {
  std::deque<Piece>& pieces = make_room_for(piece);
  pieces.push_back(std::move(piece));
}

void Backlog::push_front(Piece piece) {
  std::deque<Piece>& pieces = make_room_for(piece);
  pieces.push_front(std::move(piece));
}

void Backlog::take(const Take& take, std::vector<Piece>& pieces) {
  Queue& queue = queues_.at(take.key);
  queue.records -= take.records;
  for (std::size_t wanted = take.records; wanted > 0;) {
    Piece& front = queue.pieces.front();
    const std::size_t count = std::min(wanted, front.run.count);
    pieces.push_back({front.request, {front.run.shape, front.run.first, count}});
    front.run.first += count;
    front.run.count -= count;
    wanted -= count;
    if (front.run.count == 0) queue.pieces.pop_front();
  }
  if (queue.records == 0) queues_.erase(take.key);
}

std::size_t Backlog::remove(const Request& request) {
  std::size_t removed = 0;
  for (const Run& run : request.runs()) {
    const auto found = queues_.find({request.job->number, run.shape, request.urgent});
    if (found == queues_.end()) continue;
    Queue& queue = found->second;
    std::erase_if(queue.pieces, [&](const Piece& piece) {
      if (piece.request.get() != &request) return false;
      queue.records -= piece.run.count;
      removed += piece.run.count;
      return true;
    });
    if (queue.records == 0) queues_.erase(found);
  }
  return removed;
}

std::vector<QueueState> Backlog::states() const {
  std::vector<QueueState> states;
  states.reserve(queues_.size());
  for (const auto& [key, queue] : queues_) {
    states.push_back({key, queue.records, queue.pieces.front().request->arrival});
  }
  return states;
}

}  // namespace pairbatch::scheduler
