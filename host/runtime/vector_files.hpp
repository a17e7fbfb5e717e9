// Reads the lists of hex strings in vectors/ into the raw layout.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "kernels/curves/curves.hpp"

namespace pairbatch {

// Those of an embedded file that hold these words, each parsed.
std::vector<nlohmann::json> vector_lines(std::string_view path, std::string_view words = {});

void append_element(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                    const nlohmann::json& coordinates);

// As a result whose status is 0.
void append_value(std::vector<std::uint8_t>& bytes, const pairing::Curve& curve,
                  const nlohmann::json& coefficients);

}  // namespace pairbatch
