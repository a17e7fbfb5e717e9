#pragma once

#include <mutex>

#include "host/server/operations.hpp"
#include "host/server/server.hpp"
#include "host/support/work_thread.hpp"

namespace pairbatch::server {

// Serves AddKeys, one request after another and in the background of all other work.
class KeyAdder {
 public:
  static constexpr const char* name = "add_keys";
  using OnDone = std::function<void(const grpc::Status&)>;

  KeyAdder(Verifier& verifier, const Settings& settings, prometheus::Registry& registry,
           std::function<void(const Error&)> on_fault);

  // Both messages must last until `on_done` is called, which may be at once.
  void accept(const v1::AddKeysRequest& request, v1::AddedKeys& response, const OnDone& on_done);

  // Refuses new requests, and returns once the accepted ones are answered.
  void drain();

 private:
  [[nodiscard]] grpc::Status vet(const v1::AddKeysRequest& request) const;
  grpc::Status add(const v1::AddKeysRequest& request, v1::AddedKeys& response);

  Verifier& verifier_;
  ServedSuite suite_;
  bool is_allowed_;
  MethodMetrics metrics_;
  std::function<void(const Error&)> on_fault_;

  std::mutex mutex_;
  std::size_t open_ = 0;
  bool is_closed_ = false;
  WorkThread adding_;
};

}  // namespace pairbatch::server
