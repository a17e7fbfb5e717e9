// What is judged, and the outcomes, numbered as in the library's public headers.
#pragma once

#include <optional>
#include <string>

#include "reference/bytes.hpp"
#include "reference/expand_message.hpp"

namespace pairbatch::reference {

// A claim, with all of its suite.
struct Claim {
  enum class Kind : std::uint8_t { single, aggregate, fast_aggregate, possession, sync_aggregate };

  Kind kind = Kind::single;
  std::string scheme;
  std::string keys_in;
  Bytes tag;
  Bytes proof_tag;
  std::vector<std::optional<Bytes>> keys;  // nothing for one that was named by its index
  std::vector<Bytes> messages;
  Bytes signature;
  Hash hash = Hash::sha_256;
};

// The gaps hold a verdict for each later Fault.
enum class Verdict : std::uint8_t {
  valid = 0,
  wrong_counts = 1,
  needs_pop = 2,
  repeated_message = 3,
  key_unknown = 4,
  key_malformed = 5,
  key_is_identity = 9,
  keys_cancel = 10,
  signature_malformed = 11,
  wrong_length = 15,
  mismatch = 19,
  scalar_outside_field = 22,
  point_malformed = 26,
  wrong_sizes = 27,
  cell_index_too_large = 28,
};

// The verdict for a fault, given the one for malformed bytes in the same place.
inline Verdict verdict_for(Fault fault, Verdict malformed) {
  return static_cast<Verdict>(static_cast<int>(malformed) + static_cast<int>(fault) -
                              static_cast<int>(Fault::malformed));
}

}  // namespace pairbatch::reference
