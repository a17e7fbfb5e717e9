// Takes one operation's requests from every call: admits or refuses them, hands them to the
// scheduler, which makes the batches, and answers and counts them.
#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/byte_buffer.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

#include <fmt/format.h>

#include "host/server/admission.hpp"
#include "host/server/limits.hpp"
#include "host/server/metrics.hpp"
#include "host/server/operations.hpp"
#include "host/support/work_thread.hpp"

namespace pairbatch::server {

inline grpc::Status stopping() { return {grpc::UNAVAILABLE, "the server is stopping"}; }

// The response means nothing unless the status is OK.
using OnDone = std::function<void(const grpc::Status&, const grpc::ByteBuffer& response)>;

struct Task {
  std::size_t cost = 0;
  bool urgent = false;
  std::uint64_t client = 0;
  OnDone on_done;
  std::chrono::steady_clock::time_point arrival = std::chrono::steady_clock::now();
  std::optional<Ticket> ticket;
  std::atomic<bool> is_settled = false;  // by its answer or its cancellation, whichever is first
};

// An accepted request, or why it was refused.
struct Receipt {
  grpc::Status status;
  std::size_t cost = 0;
  std::weak_ptr<Task> task = {};
};

template <class Operation>
class RequestQueue {
 public:
  using Request = typename Operation::Request;
  using Response = typename Operation::Response;

  // `on_fault` hears when the devices can no longer be trusted or used.
  RequestQueue(Operation operation, const Limits& limits, prometheus::Registry& registry,
               std::function<void(const Error&)> on_fault)
      : operation_(std::move(operation)),
        limits_(limits),
        metrics_(registry, Operation::name),
        on_fault_(std::move(on_fault)) {}

  // If it is accepted, `on_done` is called on another thread, unless cancel() succeeds first.
  // Requests are parsed here, as gRPC would take one that is malformed for the end of its stream.
  Receipt accept(grpc::ByteBuffer bytes, std::uint64_t client, OnDone on_done) {
    const std::size_t least_cost = std::max(std::size_t{1}, bytes.Length() / bytes_for_a_cost_of_1);
    const auto task = std::make_shared<Task>();
    task->client = client;
    task->on_done = std::move(on_done);
    grpc::Status status(grpc::INVALID_ARGUMENT,
                        "the request is not a message of its method's type");
    if (Request request; grpc::SerializationTraits<Request>::Deserialize(&bytes, &request).ok()) {
      task->cost = std::max(least_cost, operation_.cost(request));
      task->urgent = request.urgent();
      status = operation_.vet(request);
      if (status.ok()) status = admit(*task);
      if (status.ok()) status = submit(request, task);
    }
    if (!status.ok()) metrics_.count_rejection(status.error_code(), task->cost > limits_.queue);
    return {status, task->cost, task};
  }

  bool cancel(const Receipt& receipt) {
    const std::shared_ptr<Task> task = receipt.task.lock();
    if (!task || task->is_settled.exchange(true)) return false;
    metrics_.count_request(grpc::CANCELLED);
    task->ticket.value().cancel();
    return true;
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] std::size_t load() const {
    const std::lock_guard lock(mutex_);
    return total_load();
  }

  void close() {
    std::unique_lock lock(mutex_);
    is_closed_ = true;
    changed_.wait(lock, [this] { return unsubmitted_ == 0; });
  }

  // After close(), until all that was accepted is answered.
  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return total_load() == 0; });
    lock.unlock();
    answering_.run([] {}, [] {});
  }

 private:
  grpc::Status admit(const Task& task) {
    if (task.cost > limits_.queue) {
      return {grpc::INVALID_ARGUMENT,
              fmt::format("the request costs {}, and the queue holds only {}; split it", task.cost,
                          limits_.queue)};
    }
    const std::lock_guard lock(mutex_);
    if (is_closed_) return stopping();
    if (!shares_for(task).take(task.client, task.cost))
      return {grpc::RESOURCE_EXHAUSTED, "the queue is full; try again later"};
    ++unsubmitted_;
    return {};
  }

  // The scheduler's own bound is never reached, as its records cost at least 1 each.
  grpc::Status submit(const Request& request, const std::shared_ptr<Task>& task) {
    const auto on_done = [this, task](const Ticket& ticket) {
      answering_.post([this, task, ticket] { answer(*task, ticket); });
    };
    const grpc::Status status = status_of([&] {
      task->ticket = operation_.submit(request, {task->urgent, on_done, task->client}).value();
    });
    if (!status.ok()) release(*task);
    const std::lock_guard lock(mutex_);
    if (--unsubmitted_ == 0 && is_closed_) changed_.notify_all();
    return status;
  }

  // Room is made first, so that a caller who is answered can ask again.
  void answer(Task& task, const Ticket& ticket) {
    release(task);
    if (task.is_settled.exchange(true)) return;
    Response response;
    const grpc::Status status =
        status_of([&] { metrics_.count_items(operation_.answer(ticket, response)); });
    if (const std::optional<Departure> departure = ticket.departure()) {
      metrics_.wait_seconds.Observe(departure->wait_seconds);
      if (std::exchange(last_launch_, departure->launch) != departure->launch) {
        metrics_.batch_cost.Observe(static_cast<double>(departure->records));
      }
    }
    metrics_.count_request(status.error_code());
    metrics_.request_seconds.Observe(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - task.arrival).count());
    const grpc::Slice bytes(response.SerializeAsString());
    task.on_done(status, grpc::ByteBuffer(&bytes, 1));
  }

  grpc::Status status_of(const std::function<void()>& work) const try {
    work();
    return {};
  } catch (const Error& error) {
    on_fault_(error);
    return {grpc::UNAVAILABLE, error.what()};
  } catch (const std::bad_alloc&) {
    return {grpc::RESOURCE_EXHAUSTED, "the server is out of memory"};
  } catch (const std::exception& error) {
    return {grpc::INTERNAL, error.what()};
  }

  Shares& shares_for(const Task& task) { return task.urgent ? urgent_ : ordinary_; }
  [[nodiscard]] std::size_t total_load() const { return ordinary_.total() + urgent_.total(); }

  void release(const Task& task) {
    const std::lock_guard lock(mutex_);
    shares_for(task).give_back(task.client, task.cost);
    if (is_closed_) changed_.notify_all();
  }

  Operation operation_;
  Limits limits_;
  MethodMetrics metrics_;
  std::function<void(const Error&)> on_fault_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Shares ordinary_{limits_.queue};
  Shares urgent_{limits_.queue};
  std::size_t unsubmitted_ = 0;  // admitted, and not yet with the scheduler
  bool is_closed_ = false;

  std::uint64_t last_launch_ = 0;
  WorkThread
      answering_;  // so that no launch waits for gRPC, and no call is answered under its own lock
};

}  // namespace pairbatch::server
