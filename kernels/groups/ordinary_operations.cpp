// The trace-zero points of y^2 + xy = x^3 + a x^2 + b over GF(q^n), with a and b in GF(q), after
// section 4.2 of Cesena's thesis. Its M is a product in GF(q^n), V one by an element of GF(q), and
// P the product of an element's other conjugates with its norm.
#include "kernels/algebra/extension_field.hpp"
#include "kernels/groups/point_compression.hpp"

namespace pairbatch::groups {
namespace {

using program::parts_of;

// (x/z, y/z^2), or with z = 0 the identity. In the compressed coordinates, z is in GF(q).
struct LopezDahab {
  Fqk x;
  Fqk y;
  Fqk z;

  auto parts() { return std::tie(x, y, z); }
};

// A slope, with its run in the field of z.
struct Slope {
  Fqk rise;
  Fqk run;
};

class Ordinary final : public GroupOperations {
 public:
  // T^3 = T + 1, or T^5 = T^2 + 1.
  explicit Ordinary(const Description& group)
      : GroupOperations(group),
        field_(nullptr,
               group.degree() == 3 ? std::vector<Fqk>{1, 1, 0} : std::vector<Fqk>{1, 0, 1, 0, 0}),
        field_of_z_(group.coordinates == Coordinates::ld ? &field_ : nullptr) {}

  [[nodiscard]] Reading read(std::uint32_t offset) const override {
    const Argument given = read_point(offset);
    const auto [x, y] = point_in(&field_, given);
    return {given, is_zero((y + x) * y + right_hand_side(x))};
  }

  // The group has prime order, so a trace of zero is all that it takes.
  [[nodiscard]] Mask is_in_subgroup(const Argument& element) const override {
    const auto [x, y] = point_in(&field_, element);
    const Member point = parts_of(LopezDahab{x, y, Fqk(1).in(field_of_z_)});
    Member trace = point;
    for (std::uint32_t i = 1; i < group().degree(); ++i) trace = add(mapped(trace), point);
    return is_zero(typed(trace).z);
  }

  [[nodiscard]] Member from(const Argument& element) const override {
    const auto [x, y] = point_in(&field_, element);
    return parts_of(LopezDahab{x, y, Fqk((!element.is_identity).bit).in(field_of_z_)});
  }
  [[nodiscard]] Tagged to_raw(const Member& a) const override {
    const auto [x, y, z] = typed(a);
    const Fqk scale = inverse(z);
    return {(!is_zero(z)).bit, parts_of(pairing::Affine<Fqk>{x * scale, y * square(scale)})};
  }

  // Algorithm 4.2, on the tangent's slope x + y/x where the points are equal. Opposite points have
  // no run, and so give z = 0.
  [[nodiscard]] Member add(const Member& a, const Member& b) const override {
    const LopezDahab p = typed(a);
    const LopezDahab q = typed(b);
    const Fqk x = q.x * p.z;
    const Fqk y = q.y * square(p.z);
    const Fqk gap_in_x = p.x * q.z + x;
    const Fqk gap_in_y = p.y * square(q.z) + y;
    const Mask is_tangent = is_zero(gap_in_x) & is_zero(gap_in_y);
    const auto [rise, run] =
        slope_of(select(is_tangent, square(x) + y, gap_in_y), select(is_tangent, x, gap_in_x));

    const Fqk whole_run = p.z * q.z * run;
    const Fqk scale = whole_run * run;  // from the common denominator to the sum's
    const Fqk z3 = square(whole_run);
    const Fqk c = rise * whole_run;
    const Fqk x3 = square(rise) + c + gap_in_x * scale + parameters().a * z3;
    const LopezDahab sum = {x3, c * (x * scale + x3) + y * square(scale) + x3 * z3, z3};
    return choose(is_zero(p.z), b, choose(is_zero(q.z), a, parts_of(sum)));
  }

  [[nodiscard]] Member negative(const Member& a) const override {
    const auto [x, y, z] = typed(a);
    return parts_of(LopezDahab{x, y + x * z, z});
  }

  [[nodiscard]] Member shifted(const Member& a, int times) const override {
    LopezDahab point = typed(a);
    for (int i = 0; i < times; ++i) {
      point = field_of_z_ == nullptr ? twice_compressed(point) : twice(point);
    }
    return parts_of(point);
  }

  [[nodiscard]] Member mapped(const Member& a) const override {
    const auto [x, y, z] = typed(a);
    return parts_of(LopezDahab{power_q(x, 1), power_q(y, 1), power_q(z, 1)});
  }

  [[nodiscard]] Tagged compress(const Argument& element) const override {
    return compress_by_slope(&field_, element);
  }
  [[nodiscard]] Reading decompress() const override {
    return decompress_by_slope(group(), &field_, [&](const Fqk& x) { return right_hand_side(x); });
  }

 private:
  [[nodiscard]] LopezDahab typed(const Member& a) const {
    const auto [x, y] = point_in(&field_, {a});
    return {x, y, {field_of_z_, {a.begin() + 2 * std::ssize(x.coefficients()), a.end()}}};
  }

  [[nodiscard]] const pairing::OrdinaryTraceZero& parameters() const {
    return curve().template as<pairing::OrdinaryTraceZero>();
  }
  [[nodiscard]] Fqk b() const { return program::constant_of(mpz_class(parameters().b, 0)); }
  [[nodiscard]] Fqk right_hand_side(const Fqk& x) const {
    return square(x) * (x + parameters().a) + b();
  }

  [[nodiscard]] Slope slope_of(const Fqk& rise, const Fqk& run) const {
    if (field_of_z_ != nullptr) return {rise, run};
    const Fqk others = other_conjugates(run);
    return {rise * others, (run * others)[0]};
  }

  // Cost: 3M + V.
  [[nodiscard]] LopezDahab twice(const LopezDahab& p) const {
    const Fqk z = square(p.x * p.z);
    const Fqk bzzzz = b() * frobenius(p.z, 2);
    const Fqk x = frobenius(p.x, 2) + bzzzz;
    return {x, bzzzz * z + x * (parameters().a * z + square(p.y) + bzzzz), z};
  }

  // Algorithm 4.1. Cost: 2M + 2V + P.
  [[nodiscard]] LopezDahab twice_compressed(const LopezDahab& p) const {
    const auto [rise, run] = slope_of(square(p.x) + p.y, p.x);
    const Fqk whole_run = run * p.z;
    const Fqk z = square(whole_run);
    const Fqk c = rise * whole_run;
    const Fqk x = square(rise) + c + parameters().a * z;
    return {x, square(p.x) * square(run * whole_run) + (c + z) * x, z};
  }

  Ring field_;
  const Ring* field_of_z_;
};

}  // namespace

std::unique_ptr<GroupOperations> ordinary_operations(const Description& group) {
  return std::make_unique<Ordinary>(group);
}

}  // namespace pairbatch::groups
