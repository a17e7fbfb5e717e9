#include "host/support/endpoint.hpp"

#include <arpa/inet.h>

#include <regex>
#include <stdexcept>

#include <fmt/format.h>

namespace pairbatch::server {

HostAndPort host_and_port(const std::string& address) {
  const std::regex form(R"((?:\[([^\]]{1,64})\]|([\w.-]{1,253})):(\d{1,5}))");
  std::smatch parts;
  if (!std::regex_match(address, parts, form) || std::stoi(parts[3]) > 65535) {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not an address such as 127.0.0.1:50051, [::1]:50051 or unix:PATH", address));
  }
  return {parts.str(1) + parts.str(2), parts[3]};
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
