#include "host/scheduler/backlog.hpp"

#include <algorithm>

namespace pairbatch::scheduler {

Backlog::Line& Backlog::make_room_for(const Piece& piece) {
  Queue& queue = queues_[{piece.request->job->number, piece.run.shape, piece.request->priority}];
  queue.records += piece.run.count;
  return queue.lines[piece.request->client];
}

void Backlog::push_back(Piece piece) {
  Line& line = make_room_for(piece);
  line.push_back(std::move(piece));
}

void Backlog::push_front(Piece piece) {
  Line& line = make_room_for(piece);
  line.push_front(std::move(piece));
}

void Backlog::take(const Take& take, Time now, std::vector<Piece>& pieces) {
  Queue& queue = queues_.at(take.key);
  queue.records -= take.records;
  queue.last_launch = now;
  std::size_t share = 0;
  for (std::size_t wanted = take.records, turns_left = 0; wanted > 0; --turns_left) {
    if (turns_left == 0) {
      turns_left = queue.lines.size();
      share = std::max<std::size_t>(wanted / turns_left, 1);
    }
    auto turn = queue.lines.upper_bound(queue.last_client);
    if (turn == queue.lines.end()) turn = queue.lines.begin();
    auto& [client, line] = *turn;
    queue.last_client = client;
    for (std::size_t left = std::min(share, wanted); left > 0 && !line.empty();) {
      Piece& front = line.front();
      const std::size_t count = std::min(left, front.run.count);
      pieces.push_back({front.request, {front.run.shape, front.run.first, count}});
      front.run.first += count;
      front.run.count -= count;
      left -= count;
      wanted -= count;
      if (front.run.count == 0) line.pop_front();
    }
    if (line.empty()) queue.lines.erase(turn);
  }
  if (queue.records == 0) queues_.erase(take.key);
}

std::size_t Backlog::remove(const Request& request) {
  std::size_t removed = 0;
  for (const Run& run : request.runs()) {
    const auto found = queues_.find({request.job->number, run.shape, request.priority});
    if (found == queues_.end()) continue;
    Queue& queue = found->second;
    Line& line = queue.lines[request.client];
    std::erase_if(line, [&](const Piece& piece) {
      if (piece.request.get() != &request) return false;
      queue.records -= piece.run.count;
      removed += piece.run.count;
      return true;
    });
    if (line.empty()) queue.lines.erase(request.client);
    if (queue.records == 0) queues_.erase(found);
  }
  return removed;
}

std::vector<QueueState> Backlog::states() const {
  std::vector<QueueState> states;
  states.reserve(queues_.size());
  for (const auto& [key, queue] : queues_) {
    Time oldest = Time::max();
    for (const auto& [client, line] : queue.lines)
      oldest = std::min(oldest, line.front().request->arrival);
    states.push_back({key, queue.records, oldest, {}, queue.last_launch});
  }
  return states;
}

}  // namespace pairbatch::scheduler
