// A stream of requests, answered in order.
#pragma once

#include <grpcpp/support/server_callback.h>

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "host/server/request_queue.hpp"
#include "host/server/unsent_replies.hpp"

namespace pairbatch::server {

class Stream {
 public:
  virtual ~Stream() = default;

  // Reads no more, and ends once all that was accepted is answered.
  virtual void wind_down() = 0;
};

// Keeps streams alive while gRPC uses them, and reaches the idle ones when the server stops.
class OpenStreams {
 public:
  void add(const std::shared_ptr<Stream>& stream) {
    std::unique_lock lock(mutex_);
    streams_.emplace(stream.get(), stream);
    const bool is_late = is_stopping_;
    lock.unlock();
    if (is_late) stream->wind_down();
  }

  void remove(const Stream* stream) {
    const std::lock_guard lock(mutex_);
    streams_.erase(stream);
  }

  void wind_down() {
    std::unique_lock lock(mutex_);
    is_stopping_ = true;
    const auto all = streams_;
    lock.unlock();
    for (const auto& [address, stream] : all) stream->wind_down();
  }

 private:
  std::mutex mutex_;
  std::map<const Stream*, std::shared_ptr<Stream>> streams_;
  bool is_stopping_ = false;
};

// It stops reading while it owes a quarter of the queue. So a client that sends fast is slowed, not
// refused, and one that never reads holds no place in the queue, and only what UnsentReplies
// allows.
template <class Operation>
class StreamCall final : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
                         public Stream,
                         public std::enable_shared_from_this<StreamCall<Operation>> {
 public:
  static StreamCall* start(RequestQueue<Operation>& queue, OpenStreams& open, UnsentReplies& unsent,
                           grpc::CallbackServerContext& context) {
    const auto call = std::make_shared<StreamCall>(queue, open, unsent, context);
    open.add(call);
    call->change([] {});
    return call.get();
  }

  StreamCall(RequestQueue<Operation>& queue, OpenStreams& open, UnsentReplies& unsent,
             grpc::CallbackServerContext& context)
      : queue_(queue),
        open_(open),
        unsent_(unsent),
        canceller_(std::make_shared<Canceller>(context)),
        client_(client_of(context)) {}

  void wind_down() override {
    change([&] { end_with(stopping()); });
  }

 private:
  struct Slot {
    Receipt receipt;
    grpc::ByteBuffer response;
    std::optional<grpc::Status> outcome;
    UnsentReplies::Hold hold;
  };

  void OnReadDone(bool has_request) override {
    change([&] {
      is_reading_ = false;
      if (!has_request) end_with(grpc::Status::OK);
      if (!ending_) take_request();
    });
  }

  void OnWriteDone(bool was_sent) override {
    change([&] {
      owed_cost_ -= std::exchange(writing_, {})->receipt.cost;
      if (!was_sent) abandon(grpc::Status::CANCELLED);
    });
  }

  void OnCancel() override {
    change([&] { abandon(grpc::Status::CANCELLED); });
  }

  void OnDone() override {
    canceller_->call_has_ended();
    open_.remove(this);
  }

  template <class Event>
  void change(const Event& event) {
    const auto alive = this->shared_from_this();  // OnDone may follow Finish at any moment
    const std::lock_guard lock(mutex_);
    event();
    advance();
  }

  void take_request() {
    const auto slot = std::make_shared<Slot>();
    const auto on_done = [self = this->shared_from_this(), slot](const auto& status,
                                                                 const auto& bytes) {
      UnsentReplies::Hold hold = self->unsent_.hold(bytes.Length(), self->canceller_);
      self->change([&] {
        slot->hold = std::move(hold);
        slot->outcome = status;
        slot->response = bytes;
      });
    };
    slot->receipt = queue_.accept(request_, client_, on_done);
    request_.Clear();
    if (!slot->receipt.status.ok()) return end_with(slot->receipt.status);
    owed_cost_ += slot->receipt.cost;
    owed_.push_back(slot);
  }

  void end_with(const grpc::Status& status) {
    if (!ending_) ending_ = status;
  }

  void abandon(const grpc::Status& status) {
    ending_ = status;
    for (const auto& slot : std::exchange(owed_, {})) queue_.cancel(slot->receipt);
  }

  void advance() {
    if (!writing_ && !owed_.empty() && owed_.front()->outcome) write_next();
    if (!ending_ && !is_reading_ && owed_cost_ < queue_.limits().stream) {
      is_reading_ = true;
      this->StartRead(&request_);
    }
    if (ending_ && owed_.empty() && !writing_ && !std::exchange(has_finished_, true)) {
      this->Finish(*ending_);
    }
  }

  void write_next() {
    const std::shared_ptr<Slot> slot = owed_.front();
    owed_.pop_front();
    if (!slot->outcome->ok()) return abandon(*slot->outcome);
    writing_ = slot;
    this->StartWrite(&slot->response);
  }

  RequestQueue<Operation>& queue_;
  OpenStreams& open_;
  UnsentReplies& unsent_;
  std::shared_ptr<Canceller> canceller_;
  std::uint64_t client_;

  std::mutex mutex_;
  grpc::ByteBuffer request_;
  bool is_reading_ = false;
  std::deque<std::shared_ptr<Slot>> owed_;
  std::shared_ptr<Slot> writing_;
  std::size_t owed_cost_ = 0;
  std::optional<grpc::Status> ending_;
  bool has_finished_ = false;
};

}  // namespace pairbatch::server
