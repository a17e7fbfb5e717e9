#include <fmt/format.h>
#include <pairbatch/signer.hpp>

#include "host/protocols/expander.hpp"
#include "host/protocols/signing.hpp"
#include "host/runtime/group_facts.hpp"

namespace pairbatch {

struct ClaimSampler::State {
  State(const Suite& suite, std::uint64_t its_seed, std::size_t its_messages)
      : signing(suite), seed(its_seed), messages(its_messages) {}

  Bytes drawn(std::string_view what, std::uint64_t number, std::size_t size) {
    Bytes bytes(size);
    expander.expand({bytes_of(fmt::format("{} {} {}", what, seed, number))}, bytes);
    return bytes;
  }

  // Odd, and a byte shorter than r, so always in range.
  Bytes secret(std::uint64_t number) {
    Bytes bytes = drawn("key", number, key_bytes - 1);
    bytes.back() |= 1;
    return bytes;
  }

  signature::Signing signing;
  std::size_t key_bytes = GroupFacts(signing.rules().curve).scalar_bytes();
  signature::Expander expander{{"PAIRBATCH-V1-SAMPLE", Hash::sha_256}};
  std::uint64_t seed;
  std::size_t messages;
  std::uint64_t made = 0;
};

ClaimSampler::ClaimSampler(const Suite& suite, std::uint64_t seed, std::size_t messages)
    : state_(std::make_unique<State>(suite, seed, messages)) {}
ClaimSampler::ClaimSampler(ClaimSampler&& other) noexcept = default;
ClaimSampler& ClaimSampler::operator=(ClaimSampler&& other) noexcept = default;
ClaimSampler::~ClaimSampler() = default;

std::vector<Claim> ClaimSampler::next(std::size_t count) {
  State& state = *state_;
  const signature::Rules& rules = state.signing.rules();
  std::vector<Bytes> secrets(count);
  for (std::size_t i = 0; i < count; ++i) secrets[i] = state.secret(state.made + i);
  const std::vector<View> views(secrets.begin(), secrets.end());

  std::vector<Claim> claims;
  std::vector<Bytes> hashed;
  for (const Bytes& key : state.signing.public_keys(views)) {
    const std::uint64_t number = state.made++;
    const Bytes message =
        state.drawn("message", state.messages == 0 ? number : number % state.messages, 32);
    hashed.push_back(rules.signed_bytes(key, message));
    claims.push_back({.keys = {key}, .messages = {message}});
  }
  std::vector<Bytes> signatures = state.signing.sign(views, rules.message_tag(), hashed);
  for (std::size_t i = 0; i < count; ++i) claims[i].signature = std::move(signatures[i]);
  return claims;
}

}  // namespace pairbatch
