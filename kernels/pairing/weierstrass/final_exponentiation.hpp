#pragma once

#include "kernels/pairing/weierstrass/model.hpp"

namespace pairbatch::pairing::weierstrass {

// conj(f)/f, for an even k. Cost: one inversion.
Fqk unitary_part(const Fqk& f);

// f^((q^k - 1)/r), where k is a power of 2, a prime, or twice a prime.
Fqk final_exponentiation(const Model& model, const Fqk& f);

}  // namespace pairbatch::pairing::weierstrass
