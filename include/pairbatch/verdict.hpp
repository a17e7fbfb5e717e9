#pragma once

#include <cstdint>
#include <string_view>

namespace pairbatch {

// The outcome of one claim or one check. Where several faults apply, it is the first in this order,
// except that keys and points are judged one after another. The numbers never change.
enum class Verdict : std::uint8_t {
  valid = 0,

  wrong_counts = 1,      // no key, or not the keys, messages and proofs that the claim takes
  needs_pop = 2,         // a fast aggregate or a proof of possession, under another scheme
  repeated_message = 3,  // in an aggregate under the scheme basic
  key_unknown = 4,       // an index past the loaded keys
  key_malformed = 5,     // the wrong length, or flags that no encoder writes
  key_outside_field = 6,
  key_off_curve = 7,
  key_outside_subgroup = 8,
  key_is_identity = 9,
  keys_cancel = 10,  // those that signed one message sum to the identity
  signature_malformed = 11,
  signature_outside_field = 12,
  signature_off_curve = 13,
  signature_outside_subgroup = 14,

  // The inputs of a check that its EIP refuses.
  wrong_length = 15,
  point_outside_field = 16,
  point_off_curve = 17,
  point_outside_subgroup = 18,

  mismatch = 19,  // all is well formed, and the equation does not hold

  // Proofs of possession are judged only in a claim that is otherwise valid.
  proof_missing = 20,  // for a key that shares its message, and that nobody vouches for
  proof_invalid = 21,

  // Of Groth16 proofs and KZG openings, whose points may also have the faults of a check's. Their
  // form is judged first, then their scalars, and then their points.
  scalar_outside_field = 22,
  wrong_input_count = 23,
  proof_malformed = 24,
  commitment_unsupported = 25,
  point_malformed = 26,
  wrong_sizes = 27,
  cell_index_too_large = 28,
};

// As it is spelled above.
std::string_view name_of(Verdict verdict);

// The reason, in words.
std::string_view describe(Verdict verdict);

}  // namespace pairbatch
