// The fields of the supersingular curves' values, and the maps that take a point there.
#pragma once

#include <vector>

#include "reference/extension.hpp"

namespace pairbatch::reference {

// For the curve of this characteristic, genus and constant term, whose points have `below` as their
// levels.
std::vector<Level> levels_of_values(long p, long genus, long b, std::vector<Level> below = {});

// psi(x, y) = (x_sign x + x_shift, y_factor y + the polynomial y_shift at x).
template <class F>
struct Distortion {
  using Element = typename F::Polynomial;

  Distortion(const Extension<F>& values, long genus, long degree_of_points = 1);

  long x_sign = 1;
  Element x_shift;
  Element y_factor{1};
  std::vector<Element> y_shift;  // lowest coefficient first
};

}  // namespace pairbatch::reference
