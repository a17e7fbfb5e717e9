#include "kernels/pairing/random_multiples.hpp"

#include "kernels/algebra/point_field.hpp"
#include "kernels/pairing/elliptic_group.hpp"
#include "kernels/pairing/multiples.hpp"
#include "kernels/pairing/results.hpp"
#include "kernels/weierstrass/points.hpp"

namespace pairbatch::pairing {
namespace {

template <class F>
void write_multiple(const Curve& curve, const Scalar& scalar) {
  const EllipticGroup<F> group(curve);
  const Projective<F> base = group.from_element(read_element(curve, 0));
  write_element(curve, 0, group.to_element(multiple(group, scalar, base)));
}

// The integer has a leading 1 above its bytes, as the formulas take no identity.
void write_prime_multiple(const Curve& curve, Side side, std::uint32_t integer_bytes) {
  using namespace weierstrass;
  const Model model(curve);
  const Points points(model, side);
  const Jacobian base = points.from(read_argument(curve, Side::p).coordinates);
  Jacobian t = base;
  program::repeat(8 * static_cast<int>(integer_bytes), std::tie(t),
                  [&](const program::Counter& bit) {
                    t = points.tangent(t).sum;
                    t = choose(bit.bit_in_record(curve.element_bytes(), integer_bytes, 0, 1),
                               Points::chord(t, base).sum, t);
                  });
  const Fqk scale = inverse(t.z);
  const Affine<Fqk> affine = {t.x * square(scale), t.y * (square(scale) * scale)};
  write_tagged(curve, (!is_zero(t.z)).bit, program::parts_of(affine));
}

}  // namespace

RandomMultiples::RandomMultiples(const Curve& curve)
    : curve_(curve),
      integer_bytes_(curve.r.empty() ? curve.field.bytes()
                                     : static_cast<std::uint32_t>(
                                           mpz_sizeinbase(mpz_class(curve.r).get_mpz_t(), 256))) {}

void RandomMultiples::lay_out(std::span<const std::uint8_t> integer,
                              std::span<std::uint8_t> scalar) const {
  if (curve_.field.is_prime()) {
    std::ranges::copy(integer, scalar.begin());
  } else {
    spread_digits(curve_.field, integer, scalar);
  }
}

program::Program RandomMultiples::program_for(Side side) const {
  const std::uint32_t element = curve_.element_bytes();
  if (curve_.field.is_prime()) {
    return program::record(curve_.field, element + integer_bytes_, element,
                           [&] { write_prime_multiple(curve_, side, integer_bytes_); });
  }
  const DigitLayout layout(curve_.field, mpz_class(1) << 8UL * integer_bytes_);
  return program::record(curve_.field, element + layout.bytes(), element, [&] {
    (curve_.family == Family::tz2 ? write_multiple<Fqn<3>>
                                  : write_multiple<Fqn<5>>)(curve_, layout.read(element));
  });
}

}  // namespace pairbatch::pairing
