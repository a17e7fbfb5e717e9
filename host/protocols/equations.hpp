// Decides many equations of the form "these pairings multiply to 1" at little more than the cost of
// their Miller loops. docs/signatures.md gives the method and its costs.
#pragma once

#include <array>

#include "host/protocols/pairing_steps.hpp"

namespace pairbatch::signature {

using pairing::Side;

// The members that equations name by their index, for each side of the pairing.
class Points {
 public:
  // Gives the index of the first.
  std::uint32_t add(Side side, const Array& members);

  // The side must have been given some, if only an empty array.
  Array gather(Executor& executor, Side side, const Indices& indices);

 private:
  std::array<std::vector<Array>, 2> parts_;
};

// A point that may be in many terms, such as the hash of a message. It is never weighted, and so in
// small characteristic need not have order r.
struct Base {
  Side side;
  std::uint32_t point;
};

// The pairing of a base with a point of order r from the other side. Either may be the identity.
struct Term {
  std::uint32_t point;
  std::size_t base;
};

struct Equations {
  Points points;
  std::vector<Base> bases;
  std::vector<std::vector<Term>> terms;  // of each equation
};

// A false equation is taken for true with a chance of at most 3 in 2^64. A true one always holds.
std::vector<bool> which_hold(const groups::PairingSteps& steps, const Equations& equations);

}  // namespace pairbatch::signature
