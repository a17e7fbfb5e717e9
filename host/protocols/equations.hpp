// Decides many equations of the form "these pairings multiply to 1" at little more than the cost of
// their Miller loops. docs/signatures.md gives the method and its costs.
#pragma once

#include "host/protocols/arithmetic.hpp"

namespace pairbatch::signature {

// A point that may be in many terms, such as the hash of a message. It is never weighted, and so in
// small characteristic need not have order r.
struct Base {
  Side side;
  View point;
};

// The pairing of a base with a point of order r from the other side. Either may be the identity.
struct Term {
  View point;
  std::size_t base;
};

struct Equations {
  std::vector<Base> bases;
  std::vector<std::vector<Term>> terms;  // of each equation
};

// A false equation is taken for true with a chance of at most 3 in 2^64. A true one always holds.
std::vector<bool> which_hold(const Arithmetic& arithmetic, const Equations& equations);

}  // namespace pairbatch::signature
