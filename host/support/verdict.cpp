#include <array>

#include <pairbatch/verdict.hpp>

namespace pairbatch {

std::string_view name_of(Verdict verdict) {
  constexpr std::array names = {"valid",
                                "wrong_counts",
                                "needs_pop",
                                "repeated_message",
                                "key_unknown",
                                "key_malformed",
                                "key_outside_field",
                                "key_off_curve",
                                "key_outside_subgroup",
                                "key_is_identity",
                                "keys_cancel",
                                "signature_malformed",
                                "signature_outside_field",
                                "signature_off_curve",
                                "signature_outside_subgroup",
                                "wrong_length",
                                "point_outside_field",
                                "point_off_curve",
                                "point_outside_subgroup",
                                "mismatch",
                                "proof_missing",
                                "proof_invalid",
                                "scalar_outside_field",
                                "wrong_input_count",
                                "proof_malformed",
                                "commitment_unsupported",
                                "point_malformed",
                                "wrong_sizes",
                                "cell_index_too_large"};
  const auto number = static_cast<std::size_t>(verdict);
  return number < names.size() ? names.at(number) : "unknown";
}

std::string_view describe(Verdict verdict) {
  constexpr std::array reasons = {
      "valid",
      "there is no key, or the numbers of keys, messages and proofs do not fit",
      "fast aggregates and proofs of possession need the scheme pop",
      "a message is repeated, which an aggregate under the scheme basic forbids",
      "a key's index is past the loaded keys",
      "a key is not a compressed point: its length or its flags are wrong for this curve and group",
      "a key has a coordinate outside the field",
      "a key is not on the curve",
      "a key is outside the subgroup of order r",
      "a key is the identity",
      "the keys of one message sum to the identity",
      "the signature is not a compressed point: its length or its flags are wrong for this curve "
      "and group",
      "the signature has a coordinate outside the field",
      "the signature is not on the curve",
      "the signature is outside the subgroup of order r",
      "the input is not a whole number of pairs: 192 bytes each on bn254, or on bls12-381 at least "
      "one of 384 bytes",
      "a point has a coordinate outside the field",
      "a point is not on the curve",
      "a point is outside the subgroup of order r",
      "the pairing equation does not hold",
      "keys that share a message need proofs of possession, or one could cancel another: give "
      "each key's proof, or pass --trust-keys if you have verified them",
      "a key's proof of possession is not valid",
      "a scalar is r or more, where each value may be written only one way",
      "the number of public inputs is not the key's",
      "the proof is in none of the known forms for this curve",
      "the proof uses gnark's commitment extension, which pairbatch does not verify",
      "a point's flags are wrong for its form",
      "the commitments, proofs, places and values are not equally many, or one has the wrong "
      "length",
      "a cell's index is 128 or more"};
  const auto number = static_cast<std::size_t>(verdict);
  return number < reasons.size() ? reasons.at(number) : "an unknown verdict";
}

}  // namespace pairbatch
