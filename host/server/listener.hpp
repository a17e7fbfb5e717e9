// Accepts connections for gRPC, whose own listener stops for good once it has run out of files.
#pragma once

#include <grpcpp/server_builder.h>

#include <string>
#include <thread>
#include <vector>

#include "host/support/descriptor.hpp"

namespace pairbatch::server {

class Listener {
 public:
  // HOST:PORT or unix:PATH. Throws std::runtime_error if it is in use, or is not this machine's.
  explicit Listener(const std::string& address);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  // Passes every connection on, until it is destroyed.
  void start(grpc::experimental::ExternalConnectionAcceptor& acceptor);

  [[nodiscard]] int port() const { return port_; }

 private:
  int listen_on_path(const std::string& path);
  int listen_on_host(const std::string& address);

  std::vector<Descriptor> sockets_;
  int port_ = 0;
  std::string path_;  // of a Unix socket
  std::jthread thread_;
};

}  // namespace pairbatch::server
