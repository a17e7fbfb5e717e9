#include "reference/expand_message.hpp"

#include <cryptopp/keccak.h>

#include <functional>
#include <stdexcept>
#include <string_view>

#include <openssl/sha.h>

namespace pairbatch::reference {
namespace {

Bytes digest_of(Hash hash, std::initializer_list<View> parts) {
  const Bytes input = join(parts);
  Bytes digest(SHA256_DIGEST_LENGTH);
  if (hash == Hash::keccak_256) {
    CryptoPP::Keccak_256().CalculateDigest(digest.data(), input.data(), input.size());
  } else if (SHA256(input.data(), input.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
  return digest;
}

Bytes octet(std::size_t value) { return {static_cast<std::uint8_t>(value)}; }

}  // namespace

Bytes expand_message(View message, View tag, std::size_t length, Hash hash) {
  if (tag.size() > 255) {
    constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
    return expand_message(message, digest_of(hash, {Bytes(prefix.begin(), prefix.end()), tag}),
                          length, hash);
  }
  const Bytes suffix = join({tag, octet(tag.size())});
  const std::size_t rate = hash == Hash::keccak_256 ? 136 : 64;
  const Bytes b0 =
      digest_of(hash, {Bytes(rate), message, octet(length / 256), octet(length), octet(0), suffix});
  Bytes output;
  Bytes block(b0.size());
  for (std::size_t i = 1; output.size() < length; ++i) {
    std::ranges::transform(block, b0, block.begin(), std::bit_xor<>());
    block = digest_of(hash, {block, octet(i), suffix});
    output = join({output, block});
  }
  output.resize(length);
  return output;
}

}  // namespace pairbatch::reference
