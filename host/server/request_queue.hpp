// Takes one operation's requests from every call: admits or refuses, queues, computes and counts.
#pragma once

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/byte_buffer.h>

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "host/server/batcher.hpp"
#include "host/server/metrics.hpp"
#include "host/server/operations.hpp"

namespace pairbatch::server {

inline grpc::Status stopping() { return {grpc::UNAVAILABLE, "the server is stopping"}; }

// An accepted request, or why it was refused.
struct Receipt {
  grpc::Status status;
  std::size_t cost = 0;
  bool urgent = false;
  std::uint64_t number = 0;
};

// The response means nothing unless the status is OK.
using OnDone = std::function<void(const grpc::Status&, const grpc::ByteBuffer& response)>;

template <class Operation>
class RequestQueue {
 public:
  using Request = typename Operation::Request;
  using Response = typename Operation::Response;

  // `on_fault` hears when the devices can no longer be trusted or used.
  RequestQueue(Operation operation, const BatchLimits& limits, prometheus::Registry& registry,
               std::function<void(const Error&)> on_fault)
      : operation_(std::move(operation)),
        limits_(limits),
        metrics_(registry, Operation::name),
        on_fault_(std::move(on_fault)),
        ordinary_(lane(limits)),
        urgent_(lane({limits.queue, limits.batch, {}})) {}

  // If it is accepted, `on_done` is called on another thread, unless cancel() succeeds first.
  // Requests are parsed here, as gRPC would take one that is malformed for the end of its stream.
  Receipt accept(grpc::ByteBuffer bytes, OnDone on_done) {
    const std::size_t least_cost = std::max(std::size_t{1}, bytes.Length() / bytes_for_a_cost_of_1);
    Task task;
    task.on_done = std::move(on_done);
    Receipt receipt = {
        {grpc::INVALID_ARGUMENT, "the request is not a message of its method's type"}};
    if (grpc::SerializationTraits<Request>::Deserialize(&bytes, &task.request).ok()) {
      task.cost = std::max(least_cost, operation_.cost(task.request));
      receipt = {operation_.vet(task.request), task.cost, task.request.urgent()};
    }
    if (receipt.status.ok()) enqueue(std::move(task), receipt);
    if (!receipt.status.ok()) metrics_.count_request(receipt.status.error_code());
    return receipt;
  }

  bool cancel(const Receipt& receipt) {
    if (!lane_of(receipt).cancel(receipt.number)) return false;
    metrics_.count_request(grpc::CANCELLED);
    return true;
  }

  [[nodiscard]] const BatchLimits& limits() const { return limits_; }
  [[nodiscard]] std::size_t load() const { return ordinary_.load() + urgent_.load(); }

  void close() {
    ordinary_.close();
    urgent_.close();
  }
  void wait() {
    ordinary_.wait();
    urgent_.wait();
  }

 private:
  struct Task {
    Request request;
    Response response;
    std::size_t cost = 0;
    OnDone on_done;
    Clock::time_point arrival = Clock::now();
    grpc::Status status;

    [[nodiscard]] double age() const {
      return std::chrono::duration<double>(Clock::now() - arrival).count();
    }
  };

  Batcher<Task> lane(const BatchLimits& limits) {
    return {limits, std::bind_front(&RequestQueue::compute, this),
            std::bind_front(&RequestQueue::answer, this)};
  }
  Batcher<Task>& lane_of(const Receipt& receipt) { return receipt.urgent ? urgent_ : ordinary_; }

  void enqueue(Task task, Receipt& receipt) {
    if (task.cost > limits_.queue) {
      receipt.status = {grpc::INVALID_ARGUMENT,
                        fmt::format("the request costs {}, and the queue holds only {}; split it",
                                    task.cost, limits_.queue)};
      return;
    }
    const auto outcome = lane_of(receipt).submit(std::move(task));
    if (const auto* number = std::get_if<std::uint64_t>(&outcome)) {
      receipt.number = *number;
    } else if (std::get<Refusal>(outcome) == Refusal::closed) {
      receipt.status = stopping();
    } else {
      receipt.status = {grpc::RESOURCE_EXHAUSTED, "the queue is full; try again later"};
    }
  }

  void compute(std::span<Task> batch) {
    const auto fail = [&](grpc::StatusCode code, const char* cause) {
      for (Task& task : batch) task.status = {code, cause};
    };
    try {
      std::vector<Exchange<Request, Response>> exchanges;
      std::size_t cost = 0;
      for (Task& task : batch) {
        exchanges.push_back({&task.request, &task.response});
        cost += task.cost;
        metrics_.wait_seconds.Observe(task.age());
      }
      metrics_.batch_cost.Observe(static_cast<double>(cost));
      const Tally tally = operation_.compute(exchanges);
      metrics_.valid_items.Increment(static_cast<double>(tally.valid));
      metrics_.invalid_items.Increment(static_cast<double>(tally.invalid));
    } catch (const Error& error) {
      fail(grpc::UNAVAILABLE, error.what());
      on_fault_(error);
    } catch (const std::bad_alloc&) {
      fail(grpc::RESOURCE_EXHAUSTED, "the server is out of memory");
    } catch (const std::exception& error) {
      fail(grpc::INTERNAL, error.what());
    }
  }

  void answer(std::span<Task> batch) {
    for (const Task& task : batch) {
      metrics_.count_request(task.status.error_code());
      metrics_.request_seconds.Observe(task.age());
      const grpc::Slice response(task.response.SerializeAsString());
      task.on_done(task.status, grpc::ByteBuffer(&response, 1));
    }
  }

  const Operation operation_;
  BatchLimits limits_;
  MethodMetrics metrics_;
  std::function<void(const Error&)> on_fault_;
  Batcher<Task> ordinary_;
  Batcher<Task> urgent_;
};

}  // namespace pairbatch::server
