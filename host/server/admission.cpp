#include "host/server/admission.hpp"

#include <grpcpp/security/auth_context.h>

#include <string>

namespace pairbatch::server {
namespace {

std::string name_of_client(const grpc::ServerContextBase& call) {
  std::string name;
  if (const auto security = call.auth_context()) {
    for (const grpc::string_ref& part : security->GetPeerIdentity())
      name.append(part.data(), part.size()) += ' ';
  }
  if (!name.empty()) return name;

  std::string peer = call.peer();  // such as ipv4:10.0.0.1:4242
  const bool is_local = peer.starts_with("unix") || peer.starts_with("ipv4:127.") ||
                        peer.starts_with("ipv6:%5B::1%5D") || peer.starts_with("ipv6:[::1]");
  if (!is_local) return peer.substr(0, peer.rfind(':'));
  const auto stated = call.client_metadata().find(client_header);
  if (stated == call.client_metadata().end()) return peer;
  return "local " + std::string(stated->second.data(), stated->second.size());
}

}  // namespace

std::uint64_t client_of(const grpc::ServerContextBase& call) {
  return std::hash<std::string>()(name_of_client(call));
}

bool Shares::take(std::uint64_t client, std::size_t cost) {
  const auto own = held_.find(client);
  const std::size_t would_hold = cost + (own == held_.end() ? 0 : own->second);
  if (total_ + cost > queue_ && total_ + cost + would_hold > queue_ + queue_ / 2) return false;
  held_[client] = would_hold;
  total_ += cost;
  return true;
}

void Shares::give_back(std::uint64_t client, std::size_t cost) {
  total_ -= cost;
  held_[client] -= cost;
  if (held_[client] == 0) held_.erase(client);
}

}  // namespace pairbatch::server
