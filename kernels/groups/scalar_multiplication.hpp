#pragma once

#include "kernels/groups/operations.hpp"
#include "kernels/groups/recoding.hpp"

namespace pairbatch::groups {

struct Multiple {
  std::uint32_t offset;  // of the recoded scalar, in the record
  Member base;
};

// A scalar's parts share one table, and all the multiples one run of shifts. Masks pick each
// digit's entry, so every scalar takes the same steps.
//
// Cost: an addition for each digit of each part, and at most one for each entry.
Member sum_of_multiples(const Addition& group, const Recoding& recoding,
                        std::span<const Multiple> multiples);

inline Member scalar_multiple(const Addition& group, const Recoding& recoding, std::uint32_t offset,
                              const Member& base) {
  return sum_of_multiples(group, recoding, std::vector<Multiple>{{offset, base}});
}

}  // namespace pairbatch::groups
