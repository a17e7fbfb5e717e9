// The methods of pairbatch.proto.
#pragma once

#include "host/server/key_adder.hpp"
#include "host/server/proof_operations.hpp"
#include "host/server/server.hpp"
#include "host/server/stream_call.hpp"
#include "host/server/unary_call.hpp"
#include "pairbatch.grpc.pb.h"

namespace pairbatch::server {

using Methods = v1::Pairbatch;
using ParsedMethods =
    Methods::WithCallbackMethod_Describe<Methods::WithCallbackMethod_AddKeys<Methods::Service>>;
using ProofMethods =
    Methods::WithRawCallbackMethod_Msm<Methods::WithRawCallbackMethod_VerifyGroth16<
        Methods::WithRawCallbackMethod_VerifyKzg<ParsedMethods>>>;
using UnaryMethods = Methods::WithRawCallbackMethod_Verify<
    Methods::WithRawCallbackMethod_Check<Methods::WithRawCallbackMethod_Pair<ProofMethods>>>;
using AllMethods =
    Methods::WithRawCallbackMethod_VerifyStream<Methods::WithRawCallbackMethod_CheckStream<
        Methods::WithRawCallbackMethod_PairStream<UnaryMethods>>>;

class Service final : public AllMethods {
 public:
  Service(Context& context, Verifier& verifier, const Settings& settings,
          prometheus::Registry& registry, const std::function<void(const Error&)>& on_fault);

  [[nodiscard]] Gauges gauges() const;

  // Refuses new requests, and returns once the accepted ones are answered.
  void drain();

 private:
  using Call = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;
  using Message = grpc::ByteBuffer;
  using Streaming = grpc::ServerBidiReactor<Message, Message>;

  Unary* Describe(Call* call, const v1::DescribeRequest*, v1::Description* response) override;
  Unary* AddKeys(Call* call, const v1::AddKeysRequest* request, v1::AddedKeys* response) override;

  Unary* Verify(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(verify_, unsent_, *call, *request, *response);
  }
  Unary* Check(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(check_, unsent_, *call, *request, *response);
  }
  Unary* Pair(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(pair_, unsent_, *call, *request, *response);
  }
  Unary* Msm(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(msm_, unsent_, *call, *request, *response);
  }
  Unary* VerifyGroth16(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(groth16_, unsent_, *call, *request, *response);
  }
  Unary* VerifyKzg(Call* call, const Message* request, Message* response) override {
    return new UnaryCall(kzg_, unsent_, *call, *request, *response);
  }

  Streaming* VerifyStream(Call* call) override {
    return StreamCall<server::Verify>::start(verify_, streams_, unsent_, *call);
  }
  Streaming* CheckStream(Call* call) override {
    return StreamCall<server::Check>::start(check_, streams_, unsent_, *call);
  }
  Streaming* PairStream(Call* call) override {
    return StreamCall<server::Pair>::start(pair_, streams_, unsent_, *call);
  }

  [[nodiscard]] std::size_t key_count() const;

  static void for_each_queue(auto& self, const auto& visit) {
    std::apply(
        [&](auto&... queues) { (visit(queues), ...); },
        std::tie(self.verify_, self.check_, self.pair_, self.msm_, self.groth16_, self.kzg_));
  }

  Context& context_;
  Verifier& verifier_;
  std::function<void(const Error&)> on_fault_;
  std::vector<Placement> devices_;
  v1::Description description_;
  UnsentReplies unsent_;
  OpenStreams streams_;
  RequestQueue<server::Verify> verify_;
  RequestQueue<server::Check> check_;
  RequestQueue<server::Pair> pair_;
  RequestQueue<server::Msm> msm_;
  RequestQueue<server::VerifyGroth16> groth16_;
  RequestQueue<server::VerifyKzg> kzg_;
  KeyAdder keys_;
};

}  // namespace pairbatch::server
