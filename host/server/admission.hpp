// Who a call is from, and whether there is room for it.
#pragma once

#include <grpcpp/server_context.h>

#include <cstdint>
#include <map>

namespace pairbatch::server {

// Local clients may say who they are in this header, as a Unix socket does not tell them apart.
inline constexpr const char* client_header = "pairbatch-client";

// A number for its certificate; or else for its host; or on this machine, for that header or its
// connection.
std::uint64_t client_of(const grpc::ServerContextBase& call);

// The cost that each client has in one queue. It has no lock.
class Shares {
 public:
  explicit Shares(std::size_t queue) : queue_(queue) {}

  // Past the queue's bound there is a reserve of half as much, for a client that would then hold
  // no more than is left of it. So however many flood the queue, a newcomer finds room.
  [[nodiscard]] bool take(std::uint64_t client, std::size_t cost);
  void give_back(std::uint64_t client, std::size_t cost);

  [[nodiscard]] std::size_t total() const { return total_; }

 private:
  std::size_t queue_;
  std::size_t total_ = 0;
  std::map<std::uint64_t, std::size_t> held_;  // none is 0
};

}  // namespace pairbatch::server
