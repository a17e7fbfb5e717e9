// Operations in GF(q), q = 2^m, that are made of the program's instructions.
#pragma once

#include "kernels/program/fq.hpp"

namespace pairbatch::pairing {

using program::Fq;
using program::Mask;

// 1/a, and 0 for 0. Cost: (m - 1)S and fewer than 2 log2(m) M.
Fq inverse(Fq a, int m);

// For odd m, an h with h^2 + h = c + Tr(c). Cost: (m - 1)S.
Fq half_trace(Fq c, int m);

}  // namespace pairbatch::pairing
