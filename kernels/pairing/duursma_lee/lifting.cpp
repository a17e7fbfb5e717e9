#include "kernels/pairing/duursma_lee/lifting.hpp"

#include "kernels/algebra/equations.hpp"
#include "kernels/pairing/common/results.hpp"
#include "kernels/pairing/duursma_lee/cantor.hpp"

namespace pairbatch::pairing::duursma_lee {

program::Program point_program(const Curve& curve) {
  const Field& field = curve.field;
  return program::trace(field, 1 + field.bytes(), curve.element_bytes(), [&] {
    const Fq y = program::read(1, field.bytes(), field.top_bits());
    const Fq x = artin_schreier_root(square(y) - curve.b)[0] + program::read(0, 1, 0x0f);
    write_tagged(curve, {is_zero(frobenius(x, 1) - x + curve.b - square(y)).bit, {x, y}});
  });
}

// One step of Cantor's reduction: y = w(x) passes through the points, and through g more.
program::Program divisor_program(const Curve& curve) {
  const auto genus = static_cast<std::uint32_t>(curve.genus());
  const std::uint32_t width = curve.field.bytes();
  return program::trace(
      curve.field, (genus + 1) * curve.element_bytes(), curve.element_bytes(), [&] {
        Univariate roots = {{1}};
        Univariate w = {{0}};
        Mask are_distinct = {1};
        for (std::uint32_t i = 0; i <= genus; ++i) {
          const Fq x = program::read(i * curve.element_bytes() + 1, width);
          const Fq y = program::read(i * curve.element_bytes() + 1 + width, width);
          are_distinct = are_distinct & !is_zero(roots.at(x));
          w = w + roots * ((y - w.at(x)) * inverse(roots.at(x)));
          roots = roots * Univariate{{-x, 1}};
        }
        const Univariate u = (right_side(curve) - w * w) / roots;
        const Univariate v = w * -1 % u;

        std::vector<Fq> coordinates;
        for (const Univariate& polynomial : {u, v}) {
          for (std::uint32_t i = genus; i-- > 0;) coordinates.push_back(polynomial[i]);
        }
        const Fq tag = program::byte_constant(static_cast<std::uint8_t>(genus));
        write_tagged(curve, {select(are_distinct, tag, 0), coordinates});
      });
}

}  // namespace pairbatch::pairing::duursma_lee
