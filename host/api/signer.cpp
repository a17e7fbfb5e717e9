#include <array>

#include "host/api/secret_key_state.hpp"
#include "host/protocols/signing.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

using signature::View;

struct Signer::State {
  explicit State(const Suite& suite) : signing(suite) {}

  [[nodiscard]] std::vector<View> copies_of(const SecretKey& key, std::size_t count) const {
    const std::string& curve = signing.rules().suite.curve;
    require(key.curve() == curve, "the key is for {}, not {}", key.curve(), curve);
    return {count, View(key.state_->bytes)};
  }

  signature::Signing signing;
};

Signer::Signer(const Suite& suite) : state_(std::make_unique<State>(suite)) {}
Signer::Signer(Signer&& other) noexcept = default;
Signer& Signer::operator=(Signer&& other) noexcept = default;
Signer::~Signer() = default;

Bytes Signer::public_key(const SecretKey& key) {
  return state_->signing.public_keys(state_->copies_of(key, 1)).front();
}

std::vector<Bytes> Signer::sign(const SecretKey& key, std::span<const Bytes> messages) {
  const signature::Rules& rules = state_->signing.rules();
  const Bytes own_key = rules.suite.scheme == "aug" ? public_key(key) : Bytes();
  std::vector<Bytes> hashed;
  for (const Bytes& message : messages) hashed.push_back(rules.signed_bytes(own_key, message));
  return state_->signing.sign(state_->copies_of(key, hashed.size()), rules.suite.tag, hashed);
}

Bytes Signer::prove_possession(const SecretKey& key) {
  const signature::Rules& rules = state_->signing.rules();
  require(rules.has_pop(), "{}", describe(Verdict::needs_pop));
  const std::array hashed = {public_key(key)};
  return state_->signing.sign(state_->copies_of(key, 1), rules.suite.proof_tag, hashed).front();
}

Bytes Signer::aggregate(std::span<const Bytes> signatures) {
  return state_->signing.aggregate(signatures);
}

}  // namespace pairbatch
