// Reads the lists of hex strings in vectors/ into the raw layout.
#pragma once

#include <cstdint>
#include <vector>

#include <simdjson.h>

#include "kernels/curves/curves.hpp"

namespace pairbatch {

void append_element(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                    simdjson::dom::array coordinates);

// As a result whose status is 0.
void append_value(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                  simdjson::dom::array coefficients);

}  // namespace pairbatch
