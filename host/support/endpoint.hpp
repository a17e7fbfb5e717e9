// Where a server is, and how the way to it is protected. Verdicts are as worth forging as
// signatures, so plain text beyond this machine must be asked for, at either end.
#pragma once

#include <string>

namespace pairbatch::server {

struct Endpoint {
  std::string address = "127.0.0.1:50051";

  // Paths of PEM files: this end's certificate and key, and the authority for the other end's.
  std::string certificate = {};
  std::string key = {};
  std::string authority = {};

  bool allow_plaintext = false;
};

struct HostAndPort {
  std::string host;  // without the brackets of IPv6
  std::string port;
};

// Throws std::invalid_argument unless the address is HOST:PORT.
HostAndPort host_and_port(const std::string& address);

// Whether it is loopback or unix:PATH. Throws as host_and_port does.
bool is_local(const std::string& address);

}  // namespace pairbatch::server
