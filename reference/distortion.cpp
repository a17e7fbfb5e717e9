#include "reference/distortion.hpp"

namespace pairbatch::reference {

std::vector<Level> levels_of_values(long p, long genus, long b, std::vector<Level> below) {
  const long n = below.empty() ? 1 : below.front().degree;
  const Level i = {2, {{0, -1}}};
  if (p == 2 && genus == 1) {  // s and t
    below.insert(below.end(), {{2, {{n, 1}, {0, 1}}}, {2, {{2 * n, 1}, {n, 1}}}});
  } else if (p == 2) {  // w and s0
    below.insert(below.end(),
                 {{6, {{5, 1}, {3, 1}, {2, 1}, {0, 1}}}, {2, {{6, 1}, {5, 1}, {3, 1}}}});
  } else if (p == 3) {  // sigma and rho
    below.insert(below.end(), {i, {3, {{2 * n, 1}, {0, b}}}});
  } else {  // rho, and i unless it is 2
    below.push_back({p, {{1, 1}, {0, -2 * b}}});
    if (p != 5) below.push_back(i);
  }
  return below;
}

template <class F>
Distortion<F>::Distortion(const Extension<F>& values, long genus, long degree_of_points) {
  const auto basis = [&](long index) { return values.basis(index * degree_of_points); };
  if (F::p == 2 && genus == 1) {
    x_shift = basis(1) + 1;
    y_shift = {basis(2), basis(1)};
  } else if (F::p == 2) {
    x_shift = basis(1);
    y_shift = {basis(6), basis(4) + basis(2), basis(4) + 1};
  } else {
    x_sign = -1;
    x_shift = basis(F::p == 3 ? 2 : 1);
    y_factor = F::p == 5 ? Element(2) : basis(F::p == 3 ? 1 : F::p);
  }
}

template struct Distortion<Binary>;
template struct Distortion<Odd<3>>;
template struct Distortion<Odd<5>>;
template struct Distortion<Odd<7>>;

}  // namespace pairbatch::reference
