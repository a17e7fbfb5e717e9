#include "host/server/endpoint.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstring>
#include <fstream>
#include <regex>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>

#include "host/support/descriptor.hpp"

namespace pairbatch::server {

bool is_local(const std::string& address) {
  if (address.starts_with("unix:")) return true;
  const std::regex form(R"((?:\[([^\]]{1,64})\]|([\w.-]{1,253})):(\d{1,5}))");
  std::smatch parts;
  if (!std::regex_match(address, parts, form) || std::stoi(parts[3]) > 65535) {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not an address such as 127.0.0.1:50051, [::1]:50051 or unix:PATH", address));
  }
  in6_addr six{};
  if (inet_pton(AF_INET6, parts.str(1).c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  in_addr four{};
  if (inet_pton(AF_INET, parts.str(2).c_str(), &four) == 1) return ntohl(four.s_addr) >> 24 == 127;
  return parts[2] == "localhost";
}

std::string read_pem(const std::string& path) {
  if (path.empty()) return "";
  const std::ifstream file(path);
  if (!file)
    throw std::runtime_error(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  std::ostringstream text;
  text << file.rdbuf();
  if (text.view().find("-----BEGIN ") == std::string_view::npos) {
    throw std::runtime_error(path + " is not a PEM file");
  }
  return text.str();
}

bool is_live_unix_socket(const std::string& address) {
  constexpr std::string_view scheme = "unix:";
  if (!address.starts_with(scheme)) return false;
  sockaddr_un name = {.sun_family = AF_UNIX};
  address.copy(&name.sun_path[0], sizeof(name.sun_path) - 1, scheme.size());
  const Descriptor probe(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (probe.get() < 0) return false;
  return connect(probe.get(), reinterpret_cast<const sockaddr*>(&name), sizeof(name)) == 0 ||
         errno == EAGAIN;
}

}  // namespace pairbatch::server
