#pragma once

#include <grpcpp/support/server_callback.h>

#include "host/server/desk.hpp"

namespace pairbatch::server {

// One request and its response. It deletes itself, as gRPC expects.
template <class Operation>
class UnaryCall final : public grpc::ServerUnaryReactor {
 public:
  UnaryCall(Desk<Operation>& desk, const grpc::ByteBuffer& request, grpc::ByteBuffer& response)
      : desk_(desk),
        receipt_(desk.accept(request, [this, &response](const auto& status, const auto& bytes) {
          response = bytes;
          Finish(status);
        })) {
    if (!receipt_.status.ok()) Finish(receipt_.status);
  }

 private:
  // A missed deadline and a lost connection come here too.
  void OnCancel() override {
    if (desk_.cancel(receipt_)) Finish(grpc::Status::CANCELLED);
  }

  void OnDone() override { delete this; }

  Desk<Operation>& desk_;
  Receipt receipt_;
};

}  // namespace pairbatch::server
