#include "host/server/client.hpp"

#include <grpcpp/grpcpp.h>

#include <random>
#include <stdexcept>
#include <thread>

#include <fmt/format.h>

#include "host/server/admission.hpp"
#include "host/server/tls.hpp"
#include "host/server/wire.hpp"
#include "pairbatch.grpc.pb.h"

namespace pairbatch::server {
namespace {

using WallClock = std::chrono::system_clock;

constexpr std::uint32_t revision_with_proofs = 1;

std::shared_ptr<grpc::Channel> channel_to(const Endpoint& endpoint) {
  const bool has_tls = !endpoint.authority.empty();
  if (!is_local(endpoint.address) && !has_tls && !endpoint.allow_plaintext) {
    throw std::invalid_argument(endpoint.address +
                                " is not loopback; give --tls-ca, or pass --allow-plaintext");
  }
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  if (is_local(endpoint.address)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return grpc::CreateCustomChannel(endpoint.address, client_credentials(endpoint), arguments);
}

}  // namespace

class Client::Connection {
 public:
  Connection(const Endpoint& endpoint, const Suite& suite, bool trust_keys,
             std::chrono::duration<double> timeout)
      : address_(endpoint.address),
        timeout_(std::chrono::duration_cast<WallClock::duration>(timeout)),
        stub_(channel_to(endpoint)) {
    *empty_request_.mutable_suite() = to_wire(suite);
    empty_request_.set_trust_keys(trust_keys);
    const v1::Description description = call(&Stub::Describe, v1::DescribeRequest());
    if (description.revision() < revision_with_proofs) {
      fail("it is an older release, which ignores proofs of possession; upgrade it");
    }
    const std::size_t queue = description.queue();
    const std::size_t bytes = std::min(largest_request_bytes, queue * bytes_for_a_cost_of_1);
    largest_ = {queue, bytes - std::min(bytes, empty_request_.ByteSizeLong())};
    call(&Stub::Verify, empty_request_);
  }

  std::vector<std::optional<Verdict>> verify(std::span<const Claim> claims) {
    // A quarter of the queue leaves room for other clients.
    const Size usual = {largest_.cost / 4, largest_.bytes / 4};
    std::vector<std::optional<Verdict>> verdicts(claims.size());
    std::vector<std::optional<Verdict>*> places;
    v1::VerifyRequest request = empty_request_;
    Size filled;
    const auto send = [&] {
      if (!places.empty()) fill(places, call(&Stub::Verify, request));
      places.clear();
      request.clear_claims();
      filled = {};
    };
    for (std::size_t i = 0; i < claims.size(); ++i) {
      v1::Claim claim = to_wire(claims[i]);
      const Size size = {cost_of(claim), claim.ByteSizeLong() + 4};  // with its tag and length
      if (size.exceeds(largest_)) continue;
      if ((filled + size).exceeds(usual)) send();
      filled = filled + size;
      *request.add_claims() = std::move(claim);
      places.push_back(&verdicts[i]);
    }
    send();
    return verdicts;
  }

 private:
  using Stub = v1::Pairbatch::Stub;

  // How much one request holds, or may hold.
  struct Size {
    std::size_t cost = 0;
    std::size_t bytes = 0;

    [[nodiscard]] bool exceeds(Size other) const {
      return cost > other.cost || bytes > other.bytes;
    }
    Size operator+(Size other) const { return {cost + other.cost, bytes + other.bytes}; }
  };

  template <class Request, class Response>
  Response call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                const Request& request) {
    const WallClock::time_point deadline = WallClock::now() + timeout_;
    for (std::chrono::milliseconds pause(5);; pause = std::min(2 * pause, longest_pause)) {
      grpc::ClientContext context;
      context.set_deadline(deadline);
      context.AddMetadata(client_header, name_);
      Response response;
      const grpc::Status status = (stub_.*method)(&context, request, &response);
      if (status.ok()) return response;
      if (status.error_code() != grpc::RESOURCE_EXHAUSTED || WallClock::now() + pause > deadline) {
        fail(status.error_message());
      }
      // By a random share, so that clients which were refused together do not return together.
      std::this_thread::sleep_for(pause * std::uniform_real_distribution(0.5, 1.0)(random_));
    }
  }

  void fill(std::span<std::optional<Verdict>* const> places, const v1::Verdicts& response) const {
    if (std::cmp_not_equal(response.verdicts_size(), places.size())) {
      fail("it gave the wrong number of verdicts");
    }
    auto place = places.begin();
    for (const v1::Verdict& verdict : response.verdicts()) {
      if (verdict.valid() != (verdict.code() == 0) || verdict.code() > 255) {
        fail("it gave a verdict that contradicts itself");
      }
      **place++ = static_cast<Verdict>(verdict.code());
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw std::runtime_error(fmt::format("cannot use the server at {}: {}", address_, cause));
  }

  static constexpr std::chrono::milliseconds longest_pause{500};
  std::minstd_rand random_{std::random_device()()};
  std::string name_ = std::to_string(random_());
  std::string address_;
  WallClock::duration timeout_;
  Stub stub_;
  v1::VerifyRequest empty_request_;
  Size largest_;
};

Client::Client(const Endpoint& endpoint, const Suite& suite, bool trust_keys,
               std::chrono::duration<double> timeout)
    : connection_(std::make_unique<Connection>(endpoint, suite, trust_keys, timeout)) {}

Client::~Client() = default;

std::vector<std::optional<Verdict>> Client::verify(std::span<const Claim> claims) {
  return connection_->verify(claims);
}

}  // namespace pairbatch::server
