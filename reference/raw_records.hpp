// The raw layout of docs/formats.md, read and written without any of the library's code.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "reference/binary_curve.hpp"

namespace pairbatch::reference {

// These depend on NTL's current field.
std::size_t record_bytes(const BinaryCurve& curve);
std::vector<std::uint8_t> pair_record(const BinaryCurve& curve, std::string_view pairing,
                                      std::span<const std::uint8_t> record);

NTL::GF2X from_big_endian(std::span<const std::uint8_t> bytes);
void append_big_endian(std::vector<std::uint8_t>& bytes, const NTL::GF2E& element);

}  // namespace pairbatch::reference
