#include "host/support/endpoint.hpp"

#include <arpa/inet.h>

#include <stdexcept>

#include <fmt/format.h>

#include "host/support/pattern.hpp"

namespace pairbatch::server {

HostAndPort host_and_port(const std::string& address) {
  const auto parts = groups_matching(R"(^(\[([^]]+)\]|([[:alnum:]_.-]+)):([0-9]{1,5})$)", address);
  if (parts.empty() || parts[0] != address || std::stoi(parts[4]) > 65535) {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not an address such as 127.0.0.1:50051, [::1]:50051 or unix:PATH", address));
  }
  return {parts[2] + parts[3], parts[4]};
}

bool is_local(const std::string& address) {
  if (address.starts_with("unix:")) return true;
  const std::string host = host_and_port(address).host;
  in6_addr six{};
  if (inet_pton(AF_INET6, host.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  in_addr four{};
  if (inet_pton(AF_INET, host.c_str(), &four) == 1) return ntohl(four.s_addr) >> 24 == 127;
  return host == "localhost";
}

}  // namespace pairbatch::server
