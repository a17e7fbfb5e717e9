#include "reference/expand_message.hpp"

#include <functional>
#include <stdexcept>
#include <string_view>

#include <openssl/sha.h>

namespace pairbatch::reference {
namespace {

Bytes sha256(std::initializer_list<View> parts) {
  const Bytes input = join(parts);
  Bytes digest(SHA256_DIGEST_LENGTH);
  if (SHA256(input.data(), input.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
  return digest;
}

Bytes octet(std::size_t value) { return {static_cast<std::uint8_t>(value)}; }

}  // namespace

Bytes expand_message(View message, View tag, std::size_t length) {
  if (tag.size() > 255) {
    constexpr std::string_view prefix = "H2C-OVERSIZE-DST-";
    return expand_message(message, sha256({Bytes(prefix.begin(), prefix.end()), tag}), length);
  }
  const Bytes suffix = join({tag, octet(tag.size())});
  const Bytes b0 =
      sha256({Bytes(SHA256_CBLOCK), message, octet(length / 256), octet(length), octet(0), suffix});
  Bytes output;
  Bytes block(b0.size());
  for (std::size_t i = 1; output.size() < length; ++i) {
    std::ranges::transform(block, b0, block.begin(), std::bit_xor<>());
    block = sha256({block, octet(i), suffix});
    output = join({output, block});
  }
  output.resize(length);
  return output;
}

}  // namespace pairbatch::reference
