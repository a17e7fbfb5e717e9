#include "kernels/pairing/programs.hpp"

#include <pairbatch/status.hpp>

#include "kernels/pairing/eta_t.hpp"
#include "kernels/pairing/optimal_eta.hpp"
#include "kernels/pairing/results.hpp"
#include "kernels/pairing/ternary_eta_t.hpp"
#include "kernels/prime/pairing_program.hpp"

namespace pairbatch::pairing {
namespace {

using program::read;

struct Side {
  std::uint32_t offset;
  bool is_wide;
  Status malformed;
  Status outside_field;
  Status off_curve;
};

struct Argument {
  std::vector<Fq> coordinates;
  Mask is_general;
  Mask is_identity;
  Fq status;

  [[nodiscard]] Point point() const { return {coordinates[0], coordinates[1]}; }
  [[nodiscard]] Mumford mumford() const {
    return {coordinates[0], coordinates[1], coordinates[2], coordinates[3]};
  }
};

Argument read_argument(const Curve& curve, const Side& side) {
  const Field& field = curve.field;
  const auto has_tag = [&](std::uint8_t tag) { return program::byte_equals(side.offset, tag); };
  Argument argument;
  Mask in_field = {1};
  Mask point_is_blank = {1};
  Mask padding_is_blank = {1};
  for (std::uint32_t i = 0; i < curve.coordinates(); ++i) {
    const std::uint32_t offset = side.offset + 1 + i * field.bytes();
    argument.coordinates.push_back(read(offset, field.bytes(), field.top_bits()));
    const Mask fits = program::is_in_field(offset);
    in_field = in_field & fits;
    Mask& is_blank = i < 2 ? point_is_blank : padding_is_blank;
    is_blank = is_blank & fits & is_zero(argument.coordinates.back());
  }
  argument.is_identity = has_tag(0) & point_is_blank & padding_is_blank;

  Mask on_curve = is_on_curve(curve, argument.point());
  if (side.is_wide) {
    argument.is_general = has_tag(general_tag);
    on_curve = {
        select(argument.is_general, is_on_curve(curve, argument.mumford()).bit, on_curve.bit)};
  }
  const Mask well_formed = argument.is_general | (has_tag(1) & padding_is_blank);

  const Fq status = program::first_failure<Status>(
      {{well_formed, side.malformed}, {in_field, side.outside_field}, {on_curve, side.off_curve}});
  argument.status = select(argument.is_identity, 0, status);
  return argument;
}

Divisor as_divisor(const Argument& argument, bool is_wide) {
  const auto [x, y] = argument.point();
  if (!is_wide) return {{x, y}};
  // Twice the point (x, y) has u = (X + x)^2, and any v that is y at x will do for splitting it.
  const Mask general = argument.is_general;
  const Mumford given = argument.mumford();
  const Mumford widened = {select(general, given.u1, 0), select(general, given.u0, square(x)),
                           select(general, given.v1, 0), select(general, given.v0, y)};
  return {split(widened), true, !general};
}

std::vector<Fq> value_of(const Curve& curve, Pairing pairing, Shape shape, const Argument& p,
                         const Argument& q) {
  if (curve.family == Family::e3) {
    const auto [c0, c1, c2] = ternary::pair(curve, pairing, p.point(), q.point());
    return {c0.re, c0.im, c1.re, c1.im, c2.re, c2.im};
  }
  if (curve.family == Family::e2) {
    const auto [a, b] = pair(curve, pairing, p.point(), q.point());
    return {a.c0, a.c1, b.c0, b.c1};
  }
  const Divisor first = as_divisor(p, p_is_general(shape));
  const Divisor second = as_divisor(q, q_is_general(shape));
  const auto coefficients = in_stated_basis(pair(curve, pairing, first, second));
  return {coefficients.begin(), coefficients.end()};
}

}  // namespace

program::Program pairing_program(const Curve& curve, Pairing pairing, Shape shape) {
  if (curve.field.is_prime()) return prime::pairing_program(curve, pairing);
  return program::record(curve.field, curve.record_bytes(), curve.result_bytes(), [&] {
    const Argument p = read_argument(curve, {0, p_is_general(shape), Status::p_malformed,
                                             Status::p_outside_field, Status::p_off_curve});
    const Argument q =
        read_argument(curve, {curve.element_bytes(), q_is_general(shape), Status::q_malformed,
                              Status::q_outside_field, Status::q_off_curve});
    const Fq status = select(is_zero(p.status), q.status, p.status);
    write_result(curve, status, p.is_identity | q.is_identity,
                 value_of(curve, pairing, shape, p, q));
  });
}

}  // namespace pairbatch::pairing
