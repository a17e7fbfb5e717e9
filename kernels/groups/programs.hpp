// The programs on a group. An element is in the raw layout, and a member is a row of a resident
// array. Each takes any bytes, and a lane that holds nonsense harms no other.
#pragma once

#include <array>
#include <string_view>

#include "kernels/groups/recoding.hpp"
#include "kernels/groups/weights.hpp"

namespace pairbatch::groups {

enum class Operation : std::uint8_t {
  // Each of these ends its result with a Status. Unless that is `ok`, the rest is zeros.
  add,         // elements p and q -> element. A subgroup check would cost a hundred additions.
  multiply,    // element, recoded scalar -> element
  compress,    // element -> packed
  decompress,  // compressed -> element
  lift,        // the same, with no subgroup check

  read,      // element -> padded Status, member. Only the curve's equation is tested.
  validate,  // the same, with the subgroup check
  trust,     // the bytes in use of a valid element that is not the identity -> member
  hash,      // uniform bytes -> member

  combine,  // two members -> their sum
  negate,   // member -> member
  scale,    // padded recoded scalar, member -> member
  scale_4,  // four of those -> the sum, with their doublings shared
  weigh,    // weight, member -> member
  weigh_4,  // four of those -> the sum

  to_raw,       // member -> element
  encode,       // member -> packed
  is_identity,  // member of a group of points -> a byte, 1 or 0

  // Only on a sextic curve.
  is_affine,     // member -> a byte, which is 1 if z is
  in_subgroup,   // any point of the curve, as a member -> a byte
  weigh_place,   // a member for each digit of a weight -> the sum of their multiples by those
  join_places,   // a member for each place of a weight -> the sum of their multiples by its value
  endomorphism,  // member -> its multiple by the eigenvalue of the group's decomposition
  join_bits,     // `joined_at_once` members -> the sum of member i times 2^i
  join_words,    // the same, times 2^(i joined_at_once)
};

inline constexpr std::uint32_t joined_at_once = 12;

inline std::string_view name_of(Operation operation) {
  constexpr std::array names = {
      "add",         "multiply",    "compress",     "decompress", "lift",
      "read",        "validate",    "trust",        "hash",       "combine",
      "negate",      "scale",       "scale_4",      "weigh",      "weigh_4",
      "to_raw",      "encode",      "is_identity",  "is_affine",  "in_subgroup",
      "weigh_place", "join_places", "endomorphism", "join_bits",  "join_words"};
  return names.at(static_cast<std::size_t>(operation));
}

program::Program program_for(const Description& group, Operation operation);

}  // namespace pairbatch::groups
