// Bounds the memory of replies that clients do not read, over all calls together.
#pragma once

#include <grpcpp/server_context.h>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace pairbatch::server {

// Cancels a call from any thread, and does nothing once the call has ended.
class Canceller {
 public:
  explicit Canceller(grpc::CallbackServerContext& call) : call_(&call) {}

  void cancel();
  void call_has_ended();

 private:
  std::mutex mutex_;
  grpc::CallbackServerContext* call_;
};

class UnsentReplies {
 public:
  // A reply counts until this is destroyed.
  using Hold = std::shared_ptr<void>;

  explicit UnsentReplies(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  // Past the bound, it cancels the calls whose replies have waited longest, which frees them.
  [[nodiscard]] Hold hold(std::size_t bytes, std::shared_ptr<Canceller> call);

 private:
  struct Reply {
    std::size_t bytes;
    std::shared_ptr<Canceller> call;
  };

  void release(std::uint64_t number);

  std::size_t most_bytes_;
  std::mutex mutex_;
  std::map<std::uint64_t, Reply> by_age_;
  std::uint64_t last_number_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace pairbatch::server
