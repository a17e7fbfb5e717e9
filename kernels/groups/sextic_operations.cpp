// G1 and G2 of a BLS12 or a BN curve.
#include "kernels/groups/point_compression.hpp"
#include "kernels/pairing/sextic/raw_points.hpp"

namespace pairbatch::groups {
namespace {

namespace prime = pairing::prime;
using program::from_parts;
using program::parts_of;

template <class F>
class Sextic final : public GroupOperations {
 public:
  explicit Sextic(const Description& group) : GroupOperations(group), parameters_(group.curve) {}

  [[nodiscard]] Reading read(std::uint32_t offset) const override {
    const Argument given = read_point(offset);
    const Point point = affine_point(given);
    return {given, points_.contains(point.x, point.y)};
  }
  [[nodiscard]] Mask has_order(const Argument& element) const override {
    return points_.is_in_subgroup(affine_point(element));
  }
  [[nodiscard]] Member from(const Argument& element) const override {
    return parts_of(select(element.is_identity, Point(), affine_point(element)));
  }
  [[nodiscard]] Tagged to_raw(const Member& a) const override {
    const Point scaled = affine(typed(a));
    return {(!is_zero(typed(a).z)).bit, parts_of(pairing::Affine<F>{scaled.x, scaled.y})};
  }

  [[nodiscard]] Member add(const Member& a, const Member& b) const override {
    return parts_of(points_.add(typed(a), typed(b)));
  }
  [[nodiscard]] Member negative(const Member& a) const override {
    return parts_of(Points::negative(typed(a)));
  }
  [[nodiscard]] Member shifted(const Member& a, int times) const override {
    return parts_of(points_.shifted(typed(a), times));
  }
  [[nodiscard]] Member mapped(const Member& a) const override {
    return parts_of(Points::is_twist ? points_.psi(typed(a)) : points_.rotated(typed(a)));
  }

  [[nodiscard]] Tagged compress(const Argument& element) const override {
    return compress_by_sign(field(), element);
  }
  [[nodiscard]] Reading decompress() const override {
    return decompress_by_sign(group(), field(), [&](const Fqk& x) {
      return Fqk(field(), parts_of(points_.right_hand_side(from_parts<F>(x.coefficients()))));
    });
  }

 private:
  using Point = prime::Point<F>;
  using Points = prime::Group<F>;

  static Point typed(const Member& a) { return from_parts<Point>(a); }
  static Point affine_point(const Argument& given) {
    const auto [x, y] = pairing::point_from<F>(given.coordinates);
    return {x, y, 1};
  }
  [[nodiscard]] const Ring* field() const { return Points::is_twist ? &gaussian_ : nullptr; }

  prime::Parameters parameters_;
  Points points_{parameters_};
  Ring gaussian_{nullptr, 2, -1};
};

}  // namespace

std::unique_ptr<GroupOperations> sextic_operations(const Description& group) {
  if (group.kind == Kind::g1) return std::make_unique<Sextic<Fq>>(group);
  return std::make_unique<Sextic<prime::Fp2>>(group);
}

}  // namespace pairbatch::groups
