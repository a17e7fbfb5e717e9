#include "host/support/digest.hpp"

#include <cryptopp/keccak.h>

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <pairbatch/error.hpp>

namespace pairbatch {

// OpenSSL has Keccak only from version 3.2.
struct Hasher::State {
  Hash hash;
  std::unique_ptr<EVP_MD, void (*)(EVP_MD*)> sha256{EVP_MD_fetch(nullptr, "SHA256", nullptr),
                                                    EVP_MD_free};
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> openssl{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  CryptoPP::Keccak_256 keccak = {};
};

Hasher::Hasher(Hash hash) : state_(new State{hash}) {}
Hasher::Hasher(Hasher&& other) noexcept = default;
Hasher& Hasher::operator=(Hasher&& other) noexcept = default;
Hasher::~Hasher() = default;

std::size_t Hasher::block_bytes() const {
  return state_->hash == Hash::sha_256 ? std::size_t{SHA256_CBLOCK} : state_->keccak.BlockSize();
}

Digest Hasher::of_lists(std::initializer_list<std::initializer_list<View>> lists) {
  Digest digest{};
  if (state_->hash == Hash::keccak_256) {
    for (const std::initializer_list<View> parts : lists) {
      for (const View part : parts) state_->keccak.Update(part.data(), part.size());
    }
    state_->keccak.Final(digest.data());
    return digest;
  }
  EVP_MD_CTX* const context = state_->openssl.get();
  bool works =
      context != nullptr && EVP_DigestInit_ex2(context, state_->sha256.get(), nullptr) == 1;
  for (const std::initializer_list<View> parts : lists) {
    for (const View part : parts)
      works = works && EVP_DigestUpdate(context, part.data(), part.size()) == 1;
  }
  if (works && EVP_DigestFinal_ex(context, digest.data(), nullptr) == 1) return digest;
  throw Error(ErrorCode::device_failed, "OpenSSL cannot compute SHA-256");
}

}  // namespace pairbatch
