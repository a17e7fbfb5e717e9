#include "host/server/tls.hpp"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/pem.h>

namespace pairbatch::server {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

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

// Its group may read it, as Debian's ssl-cert and systemd's credentials need.
std::string read_private_pem(const std::string& path) {
  using std::filesystem::perms;
  std::string text = read_pem(path);
  if (path.empty()) return text;
  if ((std::filesystem::status(path).permissions() & perms::others_all) == perms::none) return text;
  throw std::runtime_error(
      fmt::format("{0} is a secret key that every user can read; run `chmod o= {0}`", path));
}

Owned<BIO> reader_of(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_vfree};
}

Owned<X509> first_certificate(const std::string& text, const std::string& path) {
  Owned<X509> certificate(PEM_read_bio_X509(reader_of(text).get(), nullptr, nullptr, nullptr),
                          X509_free);
  if (!certificate) throw std::runtime_error(path + " holds no certificate");
  return certificate;
}

// gRPC would only log these faults, and then fail every connection.
struct PemFiles {
  explicit PemFiles(const Endpoint& endpoint)
      : authority(read_pem(endpoint.authority)),
        certificate(read_pem(endpoint.certificate)),
        key(read_private_pem(endpoint.key)) {
    if (!authority.empty()) first_certificate(authority, endpoint.authority);
    if (certificate.empty()) return;
    const Owned<X509> ours = first_certificate(certificate, endpoint.certificate);
    const auto no_passphrase = [](char*, int, int, void*) { return -1; };
    const Owned<EVP_PKEY> parsed(
        PEM_read_bio_PrivateKey(reader_of(key).get(), nullptr, no_passphrase, nullptr),
        EVP_PKEY_free);
    if (parsed && X509_check_private_key(ours.get(), parsed.get()) == 1) return;
    throw std::runtime_error(
        fmt::format("cannot use {}; check that the key is the certificate's, and has no passphrase",
                    endpoint.key));
  }

  std::string authority;
  std::string certificate;
  std::string key;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> server_credentials(const Endpoint& endpoint) {
  if (endpoint.certificate.empty()) return grpc::InsecureServerCredentials();
  const PemFiles files(endpoint);
  grpc::SslServerCredentialsOptions options(
      files.authority.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                              : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_root_certs = files.authority;
  options.pem_key_cert_pairs = {{files.key, files.certificate}};
  return grpc::SslServerCredentials(options);
}

std::shared_ptr<grpc::ChannelCredentials> client_credentials(const Endpoint& endpoint) {
  if (endpoint.authority.empty()) return grpc::InsecureChannelCredentials();
  const PemFiles files(endpoint);
  return grpc::SslCredentials({files.authority, files.key, files.certificate});
}

}  // namespace pairbatch::server
