#pragma once

#include <NTL/ZZ.h>

namespace pairbatch::reference {

// |n| times the base, in a group whose identity is a default Element.
template <class Element, class Add>
Element double_and_add(const NTL::ZZ& n, const Element& base, const Add& add) {
  Element sum;
  for (long position = NumBits(n) - 1; position >= 0; --position) {
    sum = add(sum, sum);
    if (bit(n, position) != 0) sum = add(sum, base);
  }
  return sum;
}

}  // namespace pairbatch::reference
