#include "host/scheduler/request.hpp"

#include <array>
#include <cstring>

#include "host/support/interruption_point.hpp"

namespace pairbatch::scheduler {

Request::Request(std::shared_ptr<Job> its_job, Priority its_priority, Buffers buffers,
                 std::uint64_t its_client)
    : job(std::move(its_job)),
      priority(its_priority),
      client(its_client),
      buffers_(std::move(buffers)) {
  if (count() == 0) return;
  if (!job->classify) {
    runs_ = {{pairing::Shape::dd, 0, count()}};
    return;
  }
  std::array<std::vector<std::size_t>, pairing::shape_count> by_shape;
  const std::size_t width = buffers_.records.size() / count();
  for (std::size_t i = 0; i < count(); ++i) {
    by_shape.at(index_of(job->classify(&buffers_.records[i * width]))).push_back(i);
  }
  for (std::size_t shape = 0; shape < by_shape.size(); ++shape) {
    const std::vector<std::size_t>& members = by_shape[shape];
    if (members.empty()) continue;
    runs_.push_back({static_cast<pairing::Shape>(shape), order_.size(), members.size()});
    if (members.size() < count()) order_.insert(order_.end(), members.begin(), members.end());
  }
}

std::span<std::uint8_t> Request::gather(const Run& run, std::span<std::uint8_t> to) const {
  const std::size_t width = buffers_.records.size() / count();
  const std::size_t together = order_.empty() ? run.count : 1;
  const std::shared_lock lock(buffers_mutex_);
  if (!has_buffers_) std::memset(to.data(), 0, run.count * width);  // which every shape takes
  for (std::size_t i = 0; has_buffers_ && i < run.count; i += together) {
    const std::size_t index = order_.empty() ? run.first : order_[run.first + i];
    std::memcpy(&to[i * width], &buffers_.records[index * width], together * width);
  }
  return to.subspan(run.count * width);
}

std::span<const std::uint8_t> Request::scatter(const Run& run,
                                               std::span<const std::uint8_t> from) const {
  const std::size_t width = buffers_.results.size() / count();
  const std::size_t together = order_.empty() ? run.count : 1;
  const std::shared_lock lock(buffers_mutex_);
  for (std::size_t i = 0; has_buffers_ && i < run.count; i += together) {
    const std::size_t index = order_.empty() ? run.first : order_[run.first + i];
    std::memcpy(&buffers_.results[index * width], &from[i * width], together * width);
  }
  return from.subspan(run.count * width);
}

void Request::pin(std::size_t position, std::span<const std::uint8_t> result) {
  pinned_.emplace_back(position, std::vector(result.begin(), result.end()));
}

void Request::conclude() {
  for (const auto& [position, result] : pinned_) {
    static_cast<void>(scatter({.first = position, .count = 1}, result));
  }
  job.reset();
  const std::lock_guard lock(waiting_mutex_);
  concluded_ = true;
  has_concluded_.notify_all();
}

void Request::let_go_of_buffers() {
  const std::lock_guard lock(buffers_mutex_);
  has_buffers_ = buffers_.keep_alive != nullptr;
}

std::span<const std::uint8_t> Request::results() const {
  while (!concluded_) {
    interruption_point();
    std::unique_lock lock(waiting_mutex_);
    has_concluded_.wait_for(lock, wait_tick, [this] { return is_concluded(); });
  }
  if (error) std::rethrow_exception(error);
  return buffers_.results;
}

}  // namespace pairbatch::scheduler
