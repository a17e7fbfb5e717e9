#pragma once

#include <vector>

#include "kernels/pairing/curves.hpp"
#include "kernels/program/fq.hpp"

namespace pairbatch::pairing {

// Writes an element in the raw layout, as the whole result.
inline void write_tagged(const Curve& curve, program::Fq tag,
                         std::vector<program::Fq> coordinates) {
  coordinates.resize(curve.coordinates());
  program::write_byte(0, tag);
  const std::uint32_t width = curve.field.bytes();
  for (std::uint32_t i = 0; i < curve.coordinates(); ++i)
    write(1 + i * width, width, coordinates[i]);
}

// Writes a result in the raw layout. Its value is 0 unless the status is, and otherwise 1 if an
// argument is the identity.
inline void write_result(const Curve& curve, program::Fq status, program::Mask has_identity,
                         const std::vector<program::Fq>& value) {
  program::write_byte(0, status);
  const program::Mask valid = is_zero(status);
  const program::Mask computed = valid & !has_identity;
  std::uint32_t offset = 1;
  for (const program::Fq coefficient : value) {
    write(offset, curve.field.bytes(), select(computed, coefficient, offset == 1 ? valid.bit : 0));
    offset += curve.field.bytes();
  }
}

}  // namespace pairbatch::pairing
