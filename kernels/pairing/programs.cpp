#include "kernels/pairing/programs.hpp"

#include <pairbatch/status.hpp>

#include "kernels/pairing/eta_t.hpp"

namespace pairbatch::pairing {
namespace {

using program::read;
using program::write;

struct Complaints {
  Status malformed;
  Status outside_field;
  Status off_curve;
};

struct Argument {
  Point point;
  Mask is_identity;
  Fq status;
};

Fq code(Status status) { return program::constant({static_cast<std::uint32_t>(status)}); }

Argument read_argument(const Curve& curve, std::uint32_t offset, const Complaints& complaints) {
  const gf2m::BinaryField& field = curve.field;
  const std::uint32_t x_offset = offset + 1;
  const std::uint32_t y_offset = x_offset + field.bytes();
  const auto spare_bits = static_cast<std::uint8_t>(~field.top_bits());
  const Fq tag = read(offset, 1);
  const Fq x = read(x_offset, field.bytes(), field.top_bits());
  const Fq y = read(y_offset, field.bytes(), field.top_bits());

  const Mask on_curve = is_zero(square(y) + y + right_hand_side(curve, x));
  const Mask in_field =
      is_zero(read(x_offset, 1, spare_bits)) & is_zero(read(y_offset, 1, spare_bits));
  const Mask is_identity = is_zero(tag) & is_zero(x) & is_zero(y) & in_field;

  Fq status = select(on_curve, code(Status::ok), code(complaints.off_curve));
  status = select(in_field, status, code(complaints.outside_field));
  status = select(is_zero(tag + 1), status, code(complaints.malformed));
  return {{x, y}, is_identity, select(is_identity, code(Status::ok), status)};
}

}  // namespace

program::Program pairing_program(const Curve& curve, Pairing pairing) {
  return program::record(curve.record_bytes(), curve.result_bytes(), [&] {
    const Argument p = read_argument(
        curve, 0, {Status::p_malformed, Status::p_outside_field, Status::p_off_curve});
    const Argument q =
        read_argument(curve, curve.point_bytes(),
                      {Status::q_malformed, Status::q_outside_field, Status::q_off_curve});
    const Fq status = select(is_zero(p.status), q.status, p.status);
    write(0, 1, status);
    const Mask valid = is_zero(status);
    const Mask computed = valid & !(p.is_identity | q.is_identity);

    // Lanes that are not computed give 1 if they are valid, and 0 if not.
    const Fq4 value = pair(curve, pairing, p.point, q.point);
    const std::uint32_t width = curve.field.bytes();
    write(1, width, select(computed, value.a.c0, valid.bit));
    write(1 + width, width, select(computed, value.a.c1, 0));
    write(1 + 2 * width, width, select(computed, value.b.c0, 0));
    write(1 + 3 * width, width, select(computed, value.b.c1, 0));
  });
}

program::Program lifting_program(const Curve& curve) {
  const gf2m::BinaryField& field = curve.field;
  return program::record(1 + field.bytes(), curve.point_bytes(), [&] {
    const Fq x = read(1, field.bytes(), field.top_bits());
    const Fq target = right_hand_side(curve, x);
    const Fq y = half_trace(target, field.degree()) + read(0, 1, 1);
    write(0, 1, is_zero(square(y) + y + target).bit);
    write(1, field.bytes(), x);
    write(1 + field.bytes(), field.bytes(), y);
  });
}

}  // namespace pairbatch::pairing
