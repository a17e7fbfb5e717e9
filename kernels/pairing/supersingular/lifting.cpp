#include "kernels/pairing/supersingular/lifting.hpp"

#include "kernels/pairing/common/results.hpp"

namespace pairbatch::pairing {
namespace {

using program::read;

Pick adding_bit(std::uint8_t bit) {
  return [bit](Fq solution) { return solution + (!is_zero(read(0, 1, bit))).bit; };
}

// The first digit of the record picks one of the two or three solutions.
Tagged lift_point(const Curve& curve, Fq drawn) {
  const Pick adding_digit = [](Fq solution) { return solution + read(0, 1, 3); };
  const Point point =
      point_over(curve, drawn, curve.family == Family::e3 ? adding_digit : adding_bit(1));
  return {is_on_curve(curve, point).bit, {point.x, point.y}};
}

Tagged lift_divisor(const Curve& curve, Fq u1, Fq u0) {
  const Mumford divisor = divisor_over(curve, u1, u0, adding_bit(2), adding_bit(1));
  const Mask exists = is_on_curve(curve, divisor) & !is_zero(u1);
  return {select(exists, program::byte_constant(general_tag), 0), {u1, u0, divisor.v1, divisor.v0}};
}

}  // namespace

Point point_over(const Curve& curve, Fq drawn, const Pick& pick) {
  if (curve.family == Family::e3) return {pick(third_trace(square(drawn) - curve.b)), drawn};
  return {drawn, pick(half_trace(right_hand_side(curve, drawn).c0))};
}

// For y = y0 + y1 theta, y^2 + y = (y0^2 + y0 + tau y1^2) + (y1^2 + y1) theta. Then v is the line
// through the two points, so that y1 = u1 v1, or the tangent if they are one.
Mumford divisor_over(const Curve& curve, Fq u1, Fq u0, const Pick& pick_u1_v1,
                     const Pick& pick_v0) {
  const Twin x = roots_of_u(u1, u0);
  const Twin target = right_hand_side(curve, x);
  const Fq y1 = pick_u1_v1(half_trace(target.c1));
  const Fq y0 = half_trace(target.c0 + select(x.tau, square(y1), 0));
  const Fq v1 = select(is_zero(u1), slope_at(x.c0), y1 * inverse(u1));
  return {u1, u0, v1, pick_v0(y0 + v1 * x.c0)};
}

program::Program lifting_program(const Curve& curve, bool general) {
  const std::uint32_t width = curve.field.bytes();
  return program::trace(curve.field, 1 + (general ? 2 : 1) * width, curve.element_bytes(), [&] {
    const auto drawn = [&](std::uint32_t i) {
      return read(1 + i * width, width, curve.field.top_bits());
    };
    const Fq first = drawn(0);
    write_tagged(curve, general ? lift_divisor(curve, first, drawn(1)) : lift_point(curve, first));
  });
}

}  // namespace pairbatch::pairing
