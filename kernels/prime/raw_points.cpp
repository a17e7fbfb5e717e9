#include "kernels/prime/raw_points.hpp"

namespace pairbatch::pairing::prime {

template <class F>
RawPoint<F> read_raw_point(const Curve& curve, const Group<F>& group, std::uint32_t offset) {
  const std::uint32_t width = curve.field.bytes();
  RawPoint<F> raw = {.point = {.z = 1}, .is_in_field = {1}};
  const Mask has_point = program::byte_equals(offset, 1);
  Mask is_blank = program::byte_equals(offset, 0);
  std::uint32_t next = offset + 1;
  const auto take = [&](Fq& coordinate) {
    coordinate = program::read(next, width);
    raw.is_in_field = raw.is_in_field & program::is_in_field(next);
    is_blank = is_blank & is_zero(coordinate);
    next += width;
  };
  program::for_each_part(raw.point.x, take);
  program::for_each_part(raw.point.y, take);

  // Pieces shorter than p are 0 only if every byte is.
  Mask padding_is_blank = {1};
  for (; next < offset + curve.element_bytes(); next += width / 2) {
    padding_is_blank = padding_is_blank & is_zero(program::read(next, width / 2));
  }
  raw.is_identity = is_blank & raw.is_in_field & padding_is_blank;
  raw.is_well_formed = raw.is_identity | (has_point & padding_is_blank);
  raw.is_on_curve =
      raw.is_identity | is_zero(square(raw.point.y) - group.right_hand_side(raw.point.x));
  return raw;
}

template RawPoint<Fq> read_raw_point(const Curve&, const G1&, std::uint32_t);
template RawPoint<Fp2> read_raw_point(const Curve&, const G2&, std::uint32_t);

}  // namespace pairbatch::pairing::prime
