// EIP-2333: a tree of BLS12-381 keys from one seed.

#include <gmp.h>

#include <charconv>

#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/params.h>
#include <openssl/sha.h>

#include "host/api/secret_key_state.hpp"
#include "host/protocols/rules.hpp"
#include "host/support/require.hpp"
#include "host/support/scrub.hpp"

namespace pairbatch {
namespace {

using Secret = Storage<std::uint8_t>;
constexpr std::size_t digest_bytes = SHA256_DIGEST_LENGTH;

// RFC 5869, with SHA-256.
void hkdf(View salt, View key, View info, std::span<std::uint8_t> to) {
  const auto octets = [](const char* name, View bytes) {
    return OSSL_PARAM_construct_octet_string(name, const_cast<std::uint8_t*>(bytes.data()),
                                             bytes.size());
  };
  std::string digest = "SHA256";
  const std::array parameters = {
      OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest.data(), 0),
      octets(OSSL_KDF_PARAM_SALT, salt), octets(OSSL_KDF_PARAM_KEY, key),
      info.empty() ? OSSL_PARAM_construct_end() : octets(OSSL_KDF_PARAM_INFO, info),
      OSSL_PARAM_construct_end()};
  const std::unique_ptr<EVP_KDF, void (*)(EVP_KDF*)> method(EVP_KDF_fetch(nullptr, "HKDF", nullptr),
                                                            EVP_KDF_free);
  const std::unique_ptr<EVP_KDF_CTX, void (*)(EVP_KDF_CTX*)> state(EVP_KDF_CTX_new(method.get()),
                                                                   EVP_KDF_CTX_free);
  if (!state || EVP_KDF_derive(state.get(), to.data(), to.size(), parameters.data()) != 1)
    throw Error(ErrorCode::device_failed, "OpenSSL's HKDF failed");
}

// Both are big-endian. No branch or address depends on the number.
void reduce(View number, const mpz_class& r, std::span<std::uint8_t> to) {
  constexpr std::size_t width = sizeof(mp_limb_t);
  const auto size = static_cast<mp_size_t>(number.size() / width);
  const auto size_of_r = static_cast<mp_size_t>(mpz_size(r.get_mpz_t()));
  Storage<mp_limb_t> limbs(static_cast<std::size_t>(size + mpn_sec_div_r_itch(size, size_of_r)),
                           Secrecy::secret);
  for (std::size_t i = 0; i < number.size(); ++i)
    limbs[i / width] |= mp_limb_t{number[number.size() - 1 - i]} << 8 * (i % width);
  mpn_sec_div_r(limbs.data(), size, mpz_limbs_read(r.get_mpz_t()), size_of_r, limbs.data() + size);
  for (std::size_t i = 0; i < to.size(); ++i)
    to[to.size() - 1 - i] = static_cast<std::uint8_t>(limbs[i / width] >> 8 * (i % width));
}

// The EIP's HKDF_mod_r, which is the BLS draft's KeyGen.
void hkdf_mod_r(View material, const mpz_class& r, std::span<std::uint8_t> key) {
  Secret padded(material.size() + 1, Secrecy::secret);
  copy_into(padded, material);
  Secret wide(48, Secrecy::secret);
  const Bytes length = {0, 48};
  Bytes salt = copy_of(bytes_of("BLS-SIG-KEYGEN-SALT-"));
  do {
    const Bytes before = std::exchange(salt, Bytes(digest_bytes));
    SHA256(before.data(), before.size(), salt.data());
    hkdf(salt, padded, length, wide);
    reduce(wide, r, key);
  } while (std::accumulate(key.begin(), key.end(), 0, std::bit_or()) == 0);
  scrub_stack_and_registers();
}

// The digest of a Lamport public key, which is made from the parent and from its complement.
Secret lamport_digest(View parent, std::uint32_t index) {
  constexpr std::size_t half = 255 * digest_bytes;
  Bytes salt(4);
  for (std::size_t i = 0; i < salt.size(); ++i)
    salt[i] = static_cast<std::uint8_t>(index >> (24 - 8 * i));
  Secret complement(parent.size(), Secrecy::secret);
  std::ranges::transform(parent, complement.begin(), std::bit_not<std::uint8_t>());
  Secret chunks(2 * half, Secrecy::secret);
  hkdf(salt, parent, {}, std::span(chunks).first(half));
  hkdf(salt, complement, {}, std::span(chunks).last(half));
  Secret digests(chunks.size(), Secrecy::secret);
  for (std::size_t at = 0; at < chunks.size(); at += digest_bytes)
    SHA256(&chunks[at], digest_bytes, &digests[at]);
  Secret digest(digest_bytes, Secrecy::secret);
  SHA256(digests.data(), digests.size(), digest.data());
  return digest;
}

std::vector<std::uint32_t> indices_of(std::string_view path) {
  constexpr std::size_t deepest = 255;
  std::vector<std::uint32_t> indices;
  const char* const end = path.data() + path.size();
  const char* next = path.starts_with('m') ? path.data() + 1 : nullptr;
  while (next != nullptr && next != end && indices.size() < deepest) {
    const auto [after, error] = std::from_chars(next + 1, end, indices.emplace_back());
    next = *next == '/' && error == std::errc() ? after : nullptr;
  }
  require(
      next != nullptr && next == end,
      "\"{:.80}\" is not a path such as m/12381/3600/0/0/0, of up to {} numbers below 2^32 with "
      "no apostrophes",
      path, deepest);
  return indices;
}

}  // namespace

SecretKey SecretKey::from_seed(std::span<const std::uint8_t> seed, std::string_view path) {
  require(seed.size() >= 32, "a seed needs at least 32 bytes, not {}", seed.size());
  const std::vector<std::uint32_t> indices = indices_of(path);
  auto master = std::make_unique<State>(signature::signing_curve_named("bls12-381"));
  hkdf_mod_r(seed, master->facts.r, master->bytes);
  master->path = "m";
  SecretKey key(std::move(master));
  for (const std::uint32_t index : indices) key = key.child(index);
  return key;
}

SecretKey SecretKey::child(std::uint32_t index) const {
  require(curve() == "bls12-381", "EIP-2333 derives keys on bls12-381, not on {}", curve());
  auto made = std::make_unique<State>(state_->curve);
  hkdf_mod_r(lamport_digest(state_->bytes, index), made->facts.r, made->bytes);
  if (!state_->path.empty()) made->path = fmt::format("{}/{}", state_->path, index);
  return SecretKey(std::move(made));
}

}  // namespace pairbatch
