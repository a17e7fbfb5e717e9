#pragma once

#include <functional>
#include <memory>
#include <string>

#include <pairbatch/pairbatch.hpp>

#include "host/server/limits.hpp"
#include "host/support/endpoint.hpp"

namespace pairbatch::server {

struct Settings {
  Endpoint endpoint;
  std::string metrics_address;  // empty for none
  Suite suite;
  std::string pairing;
  Limits limits;
  bool trust_keys = false;  // those of the table, to share a message without proofs
  bool allow_add_keys = false;
  double keepalive_seconds = 60;
  std::vector<Bytes> groth16_keys = {};  // these two are the contents of files
  std::optional<Bytes> kzg_setup = {};

  // Throws, with the flag that would help, unless a server may start like this.
  void validate() const;
};

// Prepares the kernels, and then serves until it is destroyed, which finishes all accepted work.
class Server {
 public:
  // `on_fault` hears, on any thread, when the devices can no longer be trusted or used.
  Server(Context& context, Verifier& verifier, const Settings& settings,
         const std::function<void(const Error&)>& on_fault);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Throws std::runtime_error, and keeps the old ones, if the files cannot be used.
  void reload_certificates();

  // With the ports that were chosen in place of 0.
  std::string address;
  std::string metrics_address;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch::server
