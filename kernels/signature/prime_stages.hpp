#pragma once

#include <memory>

#include "kernels/curves/curves.hpp"
#include "kernels/signature/stages.hpp"

namespace pairbatch::signature {

// For a BLS12 or BN curve.
std::unique_ptr<Stages> prime_stages(const pairing::Curve& curve);

}  // namespace pairbatch::signature
