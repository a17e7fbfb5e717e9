// Groups of points, of divisors and of pairing values, each on the raw bytes of its elements.
#pragma once

#include <functional>
#include <string_view>

#include "reference/bytes.hpp"
#include "reference/subgroup_facts.hpp"

namespace pairbatch::reference {

// Gives the result of the next record, which it takes from `read`. A result is an element and then
// a status; it is zeros but for the status if an element was bad.
using Read = std::function<Bytes(std::size_t count)>;
using GroupOperation = std::function<Bytes(const Read& read)>;

// The operation is add (two elements), sum (eight) or multiply (an element, and a big-endian
// integer as long as the group's order). Only the last tests an element's order. The group is g1,
// g2 or gt. These throw std::invalid_argument for an unknown operation, and work in NTL's current
// field.
template <class F>
GroupOperation on_jacobian(std::string_view operation, std::string_view group, long genus, long b);
template <class F>
GroupOperation on_subgroup(std::string_view operation, std::string_view group,
                           const SubgroupFacts& facts);

}  // namespace pairbatch::reference
