// A compressed element: a flag byte, and some elements of GF(q). The identity is all zeros. In any
// other, the flag is 1 more than the number of a choice among those that share the elements.
#pragma once

#include "kernels/groups/operations.hpp"

namespace pairbatch::groups {

struct Packed {
  // From the whole record.
  Packed(const Description& group, int choices);

  // What was found from it. The coordinates of a point mean nothing beside the identity.
  [[nodiscard]] Argument giving(std::vector<Fq> coordinates) const;

  // In GF(p^m), the choice's number as an element.
  [[nodiscard]] Fq digit() const;

  std::vector<Fq> elements;
  std::vector<Mask> has_choice;
  Mask is_in_field = {1};
  Mask is_identity;
};

// The highest choice whose mask is set, or with none the first.
Fq flag_of(Mask is_identity, const std::vector<Mask>& has_choice);

// In GF(p^m), a choice for each digit, of which the constant term of `a` is one.
std::vector<Mask> choices_by_constant_term(Fq a);

}  // namespace pairbatch::groups
