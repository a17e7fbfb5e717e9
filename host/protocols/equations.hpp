// Decides many equations of the form "these pairings multiply to 1" at little more than the cost of
// their Miller loops. docs/signatures.md gives the method and its costs.
#pragma once

#include "host/protocols/terms.hpp"

namespace pairbatch::signature {

struct Equations {
  Points points;
  std::vector<Base> bases;
  Terms terms;  // a list for each equation
};

// A false equation is taken for true with a chance of at most 3 in 2^64. A true one always holds.
std::vector<bool> which_hold(const groups::PairingSteps& steps, const Equations& equations);

}  // namespace pairbatch::signature
