// Additions of affine points that share one inversion, by Montgomery's trick, on a sextic curve.
// An addition then takes 6 products in the field of its coordinates, against 12 for a complete one.
#pragma once

#include <array>

#include "kernels/groups/operations.hpp"

namespace pairbatch::groups {

// Of pairs of points, or of elements.
inline constexpr std::size_t affine_lane_size = 8;

// The run of a pair is the difference of its two x. All points are members with z = 1.
enum class AffineStep : std::uint8_t {
  // The x of each point -> an element of GF(p) to invert, a padded byte, and partial products. The
  // byte is 1 if some run is 0, as for equal or opposite points. The element is then 1.
  multiply_runs,
  // The x and y of each point, those partial products, and that inverse -> the x and y of each sum
  add_affine,

  multiply_all,  // elements of GF(p) -> their product
  invert,        // an element -> its inverse
  invert_each,   // elements, and the inverse of their product -> the inverse of each
};

inline std::string_view name_of(AffineStep step) {
  constexpr std::array names = {"multiply_runs", "add_affine", "multiply_all", "invert",
                                "invert_each"};
  return names.at(static_cast<std::size_t>(step));
}

program::Program program_for(const Description& group, AffineStep step);

}  // namespace pairbatch::groups
