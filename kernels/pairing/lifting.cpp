#include "kernels/pairing/lifting.hpp"

#include "kernels/pairing/divisor.hpp"
#include "kernels/pairing/point.hpp"

namespace pairbatch::pairing {
namespace {

using program::read;

struct Lifted {
  Fq tag;
  std::vector<Fq> coordinates;
};

Fq sign(std::uint8_t bit) { return (!is_zero(read(0, 1, bit))).bit; }

// The equation is linear in one coordinate, so the other is drawn: x in characteristic 2, and y in
// characteristic 3. The first digit of the record picks one of the two or three solutions.
Lifted lift_point(const Curve& curve, Fq drawn) {
  const Point point = curve.family == Family::e3
                          ? Point{third_trace(square(drawn) - curve.b) + read(0, 1, 3), drawn}
                          : Point{drawn, half_trace(right_hand_side(curve, drawn).c0) + sign(1)};
  return {is_on_curve(curve, point).bit, {point.x, point.y}};
}

// For y = y0 + y1 theta, y^2 + y = (y0^2 + y0 + tau y1^2) + (y1^2 + y1) theta. Then v is the line
// through the two points.
Lifted lift_divisor(const Curve& curve, Fq u1, Fq u0) {
  const Twin x = roots_of_u(u1, u0);
  const Twin target = right_hand_side(curve, x);
  const Fq y1 = half_trace(target.c1) + sign(2);
  const Fq y0 = half_trace(target.c0 + select(x.tau, square(y1), 0)) + sign(1);
  const Fq v1 = y1 * inverse(u1);
  const Fq v0 = y0 + v1 * x.c0;
  const Mask exists = is_on_curve(curve, {u1, u0, v1, v0}) & !is_zero(u1);
  return {select(exists, program::byte_constant(general_tag), 0), {u1, u0, v1, v0}};
}

}  // namespace

program::Program lifting_program(const Curve& curve, bool general) {
  const std::uint32_t width = curve.field.bytes();
  return program::record(curve.field, 1 + (general ? 2 : 1) * width, curve.element_bytes(), [&] {
    const auto drawn = [&](std::uint32_t i) {
      return read(1 + i * width, width, curve.field.top_bits());
    };
    const Fq first = drawn(0);
    Lifted lifted = general ? lift_divisor(curve, first, drawn(1)) : lift_point(curve, first);
    lifted.coordinates.resize(curve.coordinates());
    program::write_byte(0, lifted.tag);
    for (std::uint32_t i = 0; i < curve.coordinates(); ++i) {
      program::write(1 + i * width, width, lifted.coordinates[i]);
    }
  });
}

}  // namespace pairbatch::pairing
