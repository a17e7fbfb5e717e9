#pragma once

#include <array>
#include <initializer_list>
#include <memory>

#include <openssl/evp.h>

#include "host/support/bytes.hpp"

namespace pairbatch::signature {

// RFC 9380's expand_message_xmd with SHA-256, under one tag.
class Expander {
 public:
  explicit Expander(std::string_view tag);

  // The message is given in parts. The output has at most 8,160 bytes.
  void expand(std::initializer_list<View> message, std::span<std::uint8_t> output);

  // As it is hashed: shortened if it was long, and then its length.
  [[nodiscard]] View tag() const { return tag_; }

 private:
  using Digest = std::array<std::uint8_t, 32>;

  Digest digest_of(std::initializer_list<std::initializer_list<View>> parts);

  std::unique_ptr<EVP_MD, void (*)(EVP_MD*)> sha256_;
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> state_;
  Bytes tag_;
};

}  // namespace pairbatch::signature
