#include <array>

#include "host/api/secret_key_state.hpp"
#include "host/protocols/signing.hpp"
#include "host/support/require.hpp"

namespace pairbatch {

struct Signer::State {
  explicit State(const Suite& suite) : signing(suite) {}

  [[nodiscard]] std::array<View, 1> secret_of(const SecretKey& key) const {
    const std::string& curve = signing.rules().suite.curve;
    require(key.curve() == curve, "the key is for {}, not {}", key.curve(), curve);
    return {key.state_->bytes};
  }

  signature::Signing signing;
};

Signer::Signer(const Suite& suite) : state_(std::make_unique<State>(suite)) {}
Signer::Signer(Signer&& other) noexcept = default;
Signer& Signer::operator=(Signer&& other) noexcept = default;
Signer::~Signer() = default;

Bytes Signer::public_key(const SecretKey& key) {
  return state_->signing.public_keys(state_->secret_of(key)).front();
}

std::vector<Bytes> Signer::sign(const SecretKey& key, std::span<const Bytes> messages) {
  const signature::Rules& rules = state_->signing.rules();
  const Bytes own_key = rules.suite.scheme == "aug" ? public_key(key) : Bytes();
  std::vector<Bytes> hashed;
  for (const Bytes& message : messages) hashed.push_back(rules.signed_bytes(own_key, message));
  return state_->signing.sign(state_->secret_of(key), rules.message_tag(), hashed);
}

Bytes Signer::prove_possession(const SecretKey& key) {
  const signature::Rules& rules = state_->signing.rules();
  require(rules.has_pop(), "{}", describe(Verdict::needs_pop));
  const std::array hashed = {public_key(key)};
  return state_->signing.sign(state_->secret_of(key), rules.proof_tag(), hashed).front();
}

Bytes Signer::aggregate(std::span<const Bytes> signatures) {
  return state_->signing.aggregate(signatures);
}

}  // namespace pairbatch
