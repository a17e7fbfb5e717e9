// Compressed elements of the e2, e3 and h2 curves, version 1: a flag byte, and then one field
// element in genus 1 and two in genus 2. Bytes that are not in use are zero.
//
//   flag         element            then
//   0            the identity       nothing
//   1 + d        a point            x in characteristic 2, and y in characteristic 3. The constant
//                                   term of the other coordinate is d.
//   4 + 2a + b   a general divisor  u1 and u0. The constant terms of u1 v1 and v0 are a and b.
//
// Each element has one encoding.
#pragma once

#include "kernels/pairing/common/results.hpp"
#include "kernels/pairing/supersingular/element.hpp"

namespace pairbatch::groups {

// Each mask means something only where those before it are set, and the element where all are.
struct Decompressed {
  program::Mask is_well_formed;
  program::Mask is_in_field;
  program::Mask is_on_curve;
  pairing::Element element;

  auto parts() { return std::tie(is_well_formed, is_in_field, is_on_curve, element); }
};

// From the start of the record.
Decompressed read_compressed(const pairing::Curve& curve);

pairing::Tagged compressed(const pairing::Curve& curve, const pairing::Element& element);

}  // namespace pairbatch::groups
