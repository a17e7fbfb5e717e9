// What a ring can do if it is a field whose moduli have integer coefficients. Its basis then lies
// in GF(p^k), and a Frobenius map is a constant matrix.
#pragma once

#include "kernels/algebra/ring.hpp"

namespace pairbatch::pairing {

// a^(p^n), for any integer n.
Fqk frobenius(const Fqk& a, int n);
inline Fqk root(const Fqk& a) { return frobenius(a, -1); }

// a^(q^n), which takes no Frobenius map in GF(q).
Fqk power_q(const Fqk& a, int n);

// Exchanges the two roots X, on a level of degree 2.
Fqk conjugate(const Fqk& a);

// The product of a's other conjugates over the level below: 1/a, up to a factor from there.
Fqk other_conjugates(const Fqk& a);

// 1/a, and 0 for 0. Cost: one inversion in GF(q).
Fqk inverse(const Fqk& a);

}  // namespace pairbatch::pairing
