#pragma once

#include <grpcpp/support/server_callback.h>

#include "host/server/request_queue.hpp"
#include "host/server/unsent_replies.hpp"

namespace pairbatch::server {

// One request and its response. It deletes itself, as gRPC expects.
template <class Operation>
class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(RequestQueue<Operation>& queue, UnsentReplies& unsent,
            grpc::CallbackServerContext& call, const grpc::ByteBuffer& request,
            grpc::ByteBuffer& response)
      : queue_(queue),
        canceller_(std::make_shared<Canceller>(call)),
        request_bytes_(request.Length()),
        receipt_(queue.accept(request, client_of(call),
                              [this, &unsent, &response](const auto& status, const auto& bytes) {
                                response = bytes;
                                // gRPC keeps the request too, until the call ends.
                                hold_ = unsent.hold(bytes.Length() + request_bytes_, canceller_);
                                Finish(status);
                              })) {
    if (!receipt_.status.ok()) Finish(receipt_.status);
  }

 private:
  // A missed deadline and a lost connection come here too.
  void OnCancel() override {
    if (queue_.cancel(receipt_)) Finish(grpc::Status::CANCELLED);
  }

  void OnDone() override {
    canceller_->call_has_ended();
    delete this;
  }

  RequestQueue<Operation>& queue_;
  std::shared_ptr<Canceller> canceller_;
  std::size_t request_bytes_;
  UnsentReplies::Hold hold_;
  Receipt receipt_;  // last, as the answer may come at once
};

}  // namespace pairbatch::server
