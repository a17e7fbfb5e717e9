// The methods of pairbatch.proto.
#pragma once

#include "host/server/server.hpp"
#include "host/server/stream_call.hpp"
#include "host/server/unary_call.hpp"
#include "pairbatch.grpc.pb.h"

namespace pairbatch::server {

class Service final : public v1::Pairbatch::CallbackService {
 public:
  Service(Context& context, Verifier& verifier, const Settings& settings,
          prometheus::Registry& registry, const std::function<void(const Error&)>& on_fault);

  [[nodiscard]] Loads loads() const;

  // Refuses new requests, and returns once the accepted ones are answered.
  void drain();

 private:
  using Call = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;
  template <class Operation>
  using Streaming =
      grpc::ServerBidiReactor<typename Operation::Request, typename Operation::Response>;

  Unary* Describe(Call* call, const v1::DescribeRequest*, v1::Description* response) override;

  Unary* Verify(Call*, const v1::VerifyRequest* request, v1::Verdicts* response) override {
    return new UnaryCall(verify_, *request, *response);
  }
  Unary* Check(Call*, const v1::CheckRequest* request, v1::Verdicts* response) override {
    return new UnaryCall(check_, *request, *response);
  }
  Unary* Pair(Call*, const v1::PairRequest* request, v1::PairResponse* response) override {
    return new UnaryCall(pair_, *request, *response);
  }

  Streaming<server::Verify>* VerifyStream(Call*) override {
    return StreamCall<server::Verify>::start(verify_, streams_);
  }
  Streaming<server::Check>* CheckStream(Call*) override {
    return StreamCall<server::Check>::start(check_, streams_);
  }
  Streaming<server::Pair>* PairStream(Call*) override {
    return StreamCall<server::Pair>::start(pair_, streams_);
  }

  v1::Description description_;
  OpenStreams streams_;
  Desk<server::Verify> verify_;
  Desk<server::Check> check_;
  Desk<server::Pair> pair_;
};

}  // namespace pairbatch::server
