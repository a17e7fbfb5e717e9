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

// Whether it is loopback or a Unix socket. Throws std::invalid_argument unless it is HOST:PORT or
// unix:PATH.
bool is_local(const std::string& address);

// Empty for an empty path. Throws if the file is unreadable or not PEM.
std::string read_pem(const std::string& path);

bool is_live_unix_socket(const std::string& address);

}  // namespace pairbatch::server
