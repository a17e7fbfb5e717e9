#include "kernels/prime/raw_points.hpp"

#include <array>

namespace pairbatch::pairing::prime {

template <class F>
ReadPoint<F> read_raw_point(const Curve& curve, const Group<F>& group, std::uint32_t offset) {
  const std::uint32_t width = curve.field.bytes();
  ReadPoint<F> raw = {.point = {.z = 1}, .is_in_field = {1}};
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

template <class F>
void write_raw_point(const Curve& curve, const Point<F>& point) {
  program::write_byte(0, (!is_zero(point.z)).bit);
  const Point<F> scaled = affine(point);
  std::vector<Fq> coordinates = program::parts_of(std::array{scaled.x, scaled.y});
  coordinates.resize(curve.coordinates());
  const std::uint32_t width = curve.field.bytes();
  for (std::uint32_t i = 0; i < coordinates.size(); ++i)
    write(1 + i * width, width, coordinates[i]);
}

template void write_raw_point(const Curve&, const Point<Fq>&);
template void write_raw_point(const Curve&, const Point<Fp2>&);
template ReadPoint<Fq> read_raw_point(const Curve&, const G1&, std::uint32_t);
template ReadPoint<Fp2> read_raw_point(const Curve&, const G2&, std::uint32_t);

}  // namespace pairbatch::pairing::prime
