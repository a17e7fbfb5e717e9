#pragma once

#include <cstdint>
#include <string_view>

namespace pairbatch {

// The first byte of every result. Unless it is `ok`, the rest of the result is zero.
// If both arguments are bad, the status is p's. The numbers never change.
enum class Status : std::uint8_t {
  ok = 0,
  p_malformed = 1,      // an unknown tag, or padding that is not zero
  p_outside_field = 2,  // too large, or in GF(p^m) with a digit of p or more
  p_off_curve = 3,
  q_malformed = 4,
  q_outside_field = 5,
  q_off_curve = 6,
  truncated = 7,           // a raw file ended inside this record
  p_outside_subgroup = 8,  // only where the pairings need order r
  q_outside_subgroup = 9,

  // Only from a Group.
  not_a_value = 10,           // in gt
  compressed_malformed = 11,  // an unknown flag, or padding that is not zero
  not_a_point = 12,           // on h5 and h7, a general divisor has no compressed form
};

// The cause of a status, and what to do about it.
std::string_view describe(Status status);

}  // namespace pairbatch
