// A compressed point is its x, with c1 before c0, and flags in the spare top bits.
#pragma once

#include "kernels/pairing/sextic/raw_points.hpp"

namespace pairbatch::pairing::prime {

struct Flags {
  std::uint8_t smaller_y;
  std::uint8_t larger_y;
  std::uint8_t identity;
};

// ZCash's, in three bits, and gnark's, in two.
Flags flags_of(const Curve& curve);

// From the start of the record. Only canonical encodings are well formed.
template <class F>
ReadPoint<F> decompress(const Curve& curve, const Group<F>& group);

// An element cannot hold the flags, which would take it past p, so they go in a byte after x.
template <class F>
void compress(const Curve& curve, const Point<F>& point);

}  // namespace pairbatch::pairing::prime
