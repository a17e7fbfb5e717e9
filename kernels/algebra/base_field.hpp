// Operations in GF(q), q = p^m, that are made of the program's instructions.
#pragma once

#include "kernels/compiler/fq.hpp"

namespace pairbatch::pairing {

using program::Fq;
using program::Mask;

// 1/a, and 0 for 0. Cost: (m - 1)S and at most 2 log2(m) M.
Fq inverse(Fq a);

// The coefficient of x^0, as an element.
Fq constant_term(Fq a);

// In characteristic 2, for odd m: an h with h^2 + h = c + Tr(c). Cost: (m - 1)S.
Fq half_trace(Fq c);

// In characteristic 3, for m prime to 3: a t with t^3 - t = c - Tr(c)/m. Cost: about mS.
Fq third_trace(Fq c);

}  // namespace pairbatch::pairing
