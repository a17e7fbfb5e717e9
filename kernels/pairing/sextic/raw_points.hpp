// Points of G1 and G2 in the raw layout of curves.hpp.
#pragma once

#include "kernels/pairing/sextic/group.hpp"

namespace pairbatch::pairing::prime {

template <class F>
struct ReadPoint {
  Point<F> point;  // affine, even for the identity
  Mask is_identity;

  // Each holds for the identity.
  Mask is_well_formed;
  Mask is_in_field;
  Mask is_on_curve;
};

template <class F>
ReadPoint<F> read_raw_point(const Curve& curve, const Group<F>& group, std::uint32_t offset);

// As the whole result. Cost: one inversion.
template <class F>
void write_raw_point(const Curve& curve, const Point<F>& point);

// The identity gives x = y = 0. Cost: one inversion.
template <class F>
Point<F> affine(const Point<F>& p) {
  const F scale = inverse(p.z);
  return {p.x * scale, p.y * scale, 1};
}

}  // namespace pairbatch::pairing::prime
