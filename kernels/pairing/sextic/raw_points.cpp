#include "kernels/pairing/sextic/raw_points.hpp"

#include <array>

#include "kernels/pairing/common/argument.hpp"
#include "kernels/pairing/common/point.hpp"
#include "kernels/pairing/common/results.hpp"

namespace pairbatch::pairing::prime {

template <class F>
ReadPoint<F> read_raw_point(const Curve& curve, const Group<F>& group, std::uint32_t offset) {
  const Argument argument = read_element_at(curve, offset, 2 * Group<F>::degree);
  const auto [x, y] = point_from<F>(argument.coordinates);
  const Mask is_identity = argument.is_identity;
  return {{x, y, 1},
          is_identity,
          is_identity | argument.is_well_formed,
          argument.is_in_field,
          is_identity | group.contains(x, y)};
}

template <class F>
void write_raw_point(const Curve& curve, const Point<F>& point) {
  const Point<F> scaled = affine(point);
  write_tagged(curve, {(!is_zero(point.z)).bit, program::parts_of(std::array{scaled.x, scaled.y})});
}

template void write_raw_point(const Curve&, const Point<Fq>&);
template void write_raw_point(const Curve&, const Point<Fp2>&);
template ReadPoint<Fq> read_raw_point(const Curve&, const G1&, std::uint32_t);
template ReadPoint<Fp2> read_raw_point(const Curve&, const G2&, std::uint32_t);

}  // namespace pairbatch::pairing::prime
