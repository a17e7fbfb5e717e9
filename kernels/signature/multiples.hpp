// Scalar multiplication, in an EllipticGroup or a JacobianGroup.
#pragma once

#include "kernels/pairing/supersingular/element.hpp"
#include "kernels/signature/signed_digits.hpp"

namespace pairbatch::pairing {

// [scalar]base + [radix^digits]start, by Horner's rule. Masks pick each digit's multiple, and the
// group law is complete, so every scalar takes the same steps.
//
// Cost: three additions, and one for each digit.
template <class Group, class Member = typename Group::Member>
Member multiple(const Group& group, const Scalar& scalar, const Member& base,
                const Member& start = {}) {
  std::array<Member, largest_digit> table = {base};
  for (std::size_t i = 1; i < largest_digit; ++i) table.at(i) = group.add(table.at(i - 1), base);

  Member total = start;
  for (const DigitRun& run : scalar) {
    program::repeat(run.count, std::tie(total), [&](const program::Counter& digit) {
      Member term;
      for (std::size_t i = 0; i < largest_digit; ++i) {
        term = choose(digit.bit_of(run.has_size.at(i)), table.at(i), term);
      }
      term = choose(digit.bit_of(run.is_negative), group.negative(term), term);
      total = group.add(group.times_radix(total), term);
    });
  }
  return total;
}

}  // namespace pairbatch::pairing
