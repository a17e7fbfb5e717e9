// What the server computes. Each operation can vet a request, tell its cost, and answer many
// requests as one batch.
#pragma once

#include <grpcpp/support/status.h>

#include <span>
#include <string>

#include <pairbatch/pairbatch.hpp>

#include "host/server/wire.hpp"

namespace pairbatch::server {

struct Tally {
  std::size_t valid = 0;
  std::size_t invalid = 0;
};

template <class Request, class Response>
struct Exchange {
  const Request* request;
  Response* response;
};

class Verify {
 public:
  using Request = v1::VerifyRequest;
  using Response = v1::Verdicts;
  static constexpr const char* name = "verify";

  Verify(Verifier& verifier, const Suite& suite, bool trusts_table);
  [[nodiscard]] grpc::Status vet(const Request& request) const;
  [[nodiscard]] static std::size_t cost(const Request& request);
  [[nodiscard]] Tally compute(std::span<const Exchange<Request, Response>> batch) const;

 private:
  Verifier& verifier_;
  Suite suite_;
  Suite usual_;  // with the scheme's own tags
  bool trusts_table_;
};

class Check {
 public:
  using Request = v1::CheckRequest;
  using Response = v1::Verdicts;
  static constexpr const char* name = "check";

  Check(Context& context, std::string curve);
  [[nodiscard]] grpc::Status vet(const Request& request) const;
  [[nodiscard]] static std::size_t cost(const Request& request);
  [[nodiscard]] Tally compute(std::span<const Exchange<Request, Response>> batch) const;

 private:
  Context& context_;
  std::string curve_;
  grpc::Status has_an_eip_;
};

class Pair {
 public:
  using Request = v1::PairRequest;
  using Response = v1::PairResponse;
  static constexpr const char* name = "pair";

  Pair(Context& context, const std::string& curve, std::string pairing);
  [[nodiscard]] grpc::Status vet(const Request& request) const;
  [[nodiscard]] std::size_t cost(const Request& request) const;
  [[nodiscard]] Tally compute(std::span<const Exchange<Request, Response>> batch) const;

 private:
  Context& context_;
  CurveInfo curve_;
  std::string pairing_;
};

}  // namespace pairbatch::server
