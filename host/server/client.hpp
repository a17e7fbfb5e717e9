#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

#include "host/support/endpoint.hpp"

namespace pairbatch::server {

// Has a server verify claims. Every failure is thrown, and is never a verdict.
class Client {
 public:
  // Connects, and makes sure that the server has this suite. Each request may take `timeout`,
  // with its retries while the server is busy.
  Client(const Endpoint& endpoint, const Suite& suite, bool trust_keys,
         std::chrono::duration<double> timeout);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  // A claim that is too large for any request gets no verdict.
  std::vector<std::optional<Verdict>> verify(std::span<const Claim> claims);

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace pairbatch::server
