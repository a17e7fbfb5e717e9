#pragma once

#include "kernels/groups/operations.hpp"
#include "kernels/groups/recoding.hpp"

namespace pairbatch::groups {

// base times the scalar that is laid out at this offset of the record. Its parts share one table
// and one run of shifts. Masks pick each digit's entry, so every scalar takes the same steps.
//
// Cost: an addition for each digit of each part, and at most one for each entry.
Member scalar_multiple(const Addition& group, const Recoding& recoding, std::uint32_t offset,
                       const Member& base);

}  // namespace pairbatch::groups
