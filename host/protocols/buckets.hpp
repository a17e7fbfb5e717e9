// The bucket method, which both Pippenger's sums and the batched subgroup check are made of.
#pragma once

#include "host/protocols/group_steps.hpp"

namespace pairbatch::groups {

// How the number that goes with each member is written.
struct Notation {
  std::uint32_t radix;
  std::uint32_t places;
  std::uint32_t least_digit = 0;  // whose sums are wanted
};

// For each segment, each place from the lowest, and each digit: the sum of the segment's members
// whose numbers have that digit there. The numbers choose addresses, so they are no lasting secret.
Array sums_by_digit(const GroupSteps& steps, const Array& members,
                    std::span<const std::uint64_t> numbers, const Segments& segments,
                    Notation notation);

}  // namespace pairbatch::groups
