#include "kernels/pairing/sextic/compression.hpp"

#include "kernels/algebra/prime_roots.hpp"

namespace pairbatch::pairing::prime {

Flags flags_of(const Curve& curve) {
  return curve.family == Family::bls12 ? Flags{0x80, 0xa0, 0xc0} : Flags{0x80, 0xc0, 0x40};
}

template <class F>
ReadPoint<F> decompress(const Curve& curve, const Group<F>& group) {
  const std::uint32_t width = curve.field.bytes();
  const std::uint8_t top_bits = curve.field.top_bits();
  ReadPoint<F> read = {.point = {.z = 1}, .is_in_field = {1}};
  F& x = read.point.x;
  std::uint32_t offset = Group<F>::degree * width;
  program::for_each_part(x, [&](Fq& part) {
    offset -= width;
    const std::uint8_t bits = offset == 0 ? top_bits : 0xff;
    part = program::read(offset, width, bits);
    read.is_in_field = read.is_in_field & program::is_in_field(offset, bits);
  });

  const Flags flags = flags_of(curve);
  const Fq given = program::read(0, 1, static_cast<std::uint8_t>(~top_bits));
  const auto has = [&](std::uint8_t flag) { return is_zero(given - program::byte_constant(flag)); };
  read.is_identity = has(flags.identity) & read.is_in_field & is_zero(x);
  read.is_well_formed = read.is_identity | has(flags.smaller_y) | has(flags.larger_y);

  // The curve has no point of order 2, so y and -y always differ.
  const auto [is_square, y] = square_root(group.right_hand_side(x));
  read.point.y = select(differ(is_larger(y), has(flags.larger_y)), -y, y);
  read.is_on_curve = read.is_identity | is_square;
  return read;
}

template <class F>
void compress(const Curve& curve, const Point<F>& point) {
  const std::uint32_t width = curve.field.bytes();
  const Point<F> scaled = affine(point);
  std::uint32_t offset = Group<F>::degree * width;
  for (const Fq part : program::parts_of(scaled.x)) write(offset -= width, width, part);

  const Flags flags = flags_of(curve);
  using program::byte_constant;
  const Fq of_y =
      select(is_larger(scaled.y), byte_constant(flags.larger_y), byte_constant(flags.smaller_y));
  program::write_byte(Group<F>::degree * width,
                      select(is_zero(point.z), byte_constant(flags.identity), of_y));
}

template ReadPoint<Fq> decompress(const Curve&, const G1&);
template ReadPoint<Fp2> decompress(const Curve&, const G2&);
template void compress(const Curve&, const Point<Fq>&);
template void compress(const Curve&, const Point<Fp2>&);

}  // namespace pairbatch::pairing::prime
