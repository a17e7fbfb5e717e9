// What the signers and verifiers of BLS signatures agree on. docs/signatures.md is the guide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pairbatch {

using Bytes = std::vector<std::uint8_t>;

// May gain members: set those you need by name.
struct Suite {
  std::string curve = "bls12-381";

  // Where these two are empty, a standard tag selects them. Without one, they are "pop" and "g1".
  std::string scheme = {};   // "basic", "aug" or "pop"
  std::string keys_in = {};  // "g1", or over GF(p) "g2"; signatures are in the other group

  // The domain separation tags of messages and of proofs of possession. Empty is the scheme's own.
  // The two must differ.
  std::string tag = {};
  std::string proof_tag = {};

  // Needed for a curve that is broken or unassessed. The toy curves are always refused.
  bool allow_insecure = false;

  // If empty, a tag that names another hash than the curve's own is refused. "sha-256" takes the
  // curve's own, whatever the tags say.
  std::string hash = {};
};

// The same suite, with its scheme, group and tags filled in. Throws Error if it is refused.
Suite with_tags(const Suite& suite);

// A compressed public key, or the index of one that a Verifier has loaded.
using PublicKey = std::variant<Bytes, std::size_t>;

// That a signature is right for some keys and messages.
struct Claim {
  enum class Kind : std::uint8_t {
    single,          // one key and one message
    aggregate,       // a message for each key
    fast_aggregate,  // one message for all the keys
    possession,      // one key and no message
  };

  Kind kind = Kind::single;
  std::vector<PublicKey> keys = {};
  std::vector<Bytes> messages = {};
  Bytes signature = {};

  // None, or a proof of possession for each key, where an empty one is absent. All are verified.
  std::vector<Bytes> proofs = {};

  // Whether the caller answers for the keys, as the BLS draft has it. If not, each key that shares
  // its message with another needs a proof, here or from Verifier::load_keys.
  bool vouched = true;
};

// Single claims, as the rows of flat arrays. Of `keys` and `key_indices`, set one.
struct ClaimArrays {
  std::size_t count = 0;
  const void* keys = nullptr;
  std::size_t key_bytes = 0;
  const void* key_indices = nullptr;  // of loaded keys, each a std::uint64_t
  const void* messages = nullptr;
  std::size_t message_bytes = 0;
  const void* signatures = nullptr;
  std::size_t signature_bytes = 0;
};

}  // namespace pairbatch
