// An endpoint's PEM files, as gRPC takes them. Without any, it is plain text. Whatever reads them
// throws std::runtime_error, naming the file, if one cannot be used.
#pragma once

#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>

#include <memory>

#include "host/support/endpoint.hpp"

namespace pairbatch::server {

class ServerTls {
 public:
  explicit ServerTls(Endpoint endpoint);

  [[nodiscard]] std::shared_ptr<grpc::ServerCredentials> credentials() const;

  // Later connections get what the files hold now. If it throws, they get what they did before.
  void reload();

 private:
  class Credentials;
  Endpoint endpoint_;
  std::shared_ptr<Credentials> credentials_;  // null for plain text
};

std::shared_ptr<grpc::ChannelCredentials> client_credentials(const Endpoint& endpoint);

}  // namespace pairbatch::server
