// An endpoint's PEM files, as gRPC takes them. Both functions give plain text if there are none,
// and throw std::runtime_error, naming the file, if one cannot be used.
#pragma once

#include <grpcpp/security/credentials.h>
#include <grpcpp/security/server_credentials.h>

#include <memory>

#include "host/support/endpoint.hpp"

namespace pairbatch::server {

std::shared_ptr<grpc::ServerCredentials> server_credentials(const Endpoint& endpoint);
std::shared_ptr<grpc::ChannelCredentials> client_credentials(const Endpoint& endpoint);

}  // namespace pairbatch::server
