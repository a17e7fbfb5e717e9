// To add (u, v) and (w, v'), let k = (f - v^2)/u, and let d = a u + b w + c (v + v') be the
// greatest common divisor of those three. The points that do not cancel lie over the roots of
// uw/d^2, on
//   y = v + s u/d,   where s = a (v' - v) + c k modulo w/d.
// So Euclid's algorithm needs to carry only s, and never a, b or c.
#include "kernels/pairing/duursma_lee/cantor.hpp"

#include <functional>

namespace pairbatch::pairing::duursma_lee {
namespace {

std::size_t length_of(const Univariate& a) { return a.coefficients.size(); }

Univariate resized(Univariate a, std::size_t length) {
  a.coefficients.resize(length);
  return a;
}

Univariate times_x(const Univariate& a) { return a * Univariate{{0, 1}}; }

Fq leading(const Univariate& a) {
  Fq highest = 0;
  for (const Fq each : a.coefficients) highest = select(is_zero(each), highest, each);
  return highest;
}

Mask has_higher_degree(const Univariate& a, const Univariate& b) {
  Mask is_higher;
  for (std::size_t i = 0; i < length_of(a); ++i) {
    is_higher = is_zero(b[i]) & (is_higher | !is_zero(a[i]));
  }
  return is_higher;
}

// A quotient or a remainder, cut to a length. It is worked out for every degree that the divisor
// can have, from the least on, and each lane selects one.
template <class Operation>
Univariate by_degree(const Operation& operation, const Univariate& a, const Univariate& monic,
                     std::size_t length, std::size_t least = 0) {
  Univariate chosen;
  for (std::size_t degree = least; degree < length_of(monic); ++degree) {
    Univariate divisor = resized(monic, degree);
    divisor.coefficients.emplace_back(1);
    const Univariate found = resized(operation(a, divisor), length);
    chosen = degree == least ? found : choose(is_zero(monic[degree]), chosen, found);
  }
  return chosen;
}

Univariate quotient(const Univariate& a, const Univariate& monic) {
  return by_degree(std::divides(), a, monic, length_of(a));
}

Univariate remainder(const Univariate& a, const Univariate& monic) {
  return by_degree(std::modulus(), a, monic, length_of(monic) - 1);
}

// Times the power of x that makes its last coefficient 1.
Univariate at_full_degree(Univariate monic) {
  const std::size_t length = length_of(monic);
  for (std::size_t i = 1; i < length; ++i) {
    monic = choose(is_zero(monic[length - 1]), resized(times_x(monic), length), monic);
  }
  monic.coefficients.back() = 1;
  return monic;
}

struct Row {
  Univariate remainder;
  Univariate s;

  auto parts() { return std::tie(remainder, s); }
};

// Each turn cancels the highest term of either remainder, until one is 0.
Row common_divisor(Row a, Row b, const Univariate& modulus, std::size_t turns) {
  const std::size_t length = length_of(modulus);
  program::repeat(static_cast<int>(turns), std::tie(a, b), [&] {
    const Mask is_swapped = has_higher_degree(b.remainder, a.remainder);
    const Row high = choose(is_swapped, b, a);
    b = choose(is_swapped, a, b);
    Row aligned = b;
    for (std::size_t i = 1; i < length; ++i) {
      const Row raised = {resized(times_x(aligned.remainder), length),
                          times_x(aligned.s) % modulus};
      aligned = choose(has_higher_degree(high.remainder, aligned.remainder), raised, aligned);
    }
    const Fq of_low = -leading(high.remainder);
    const Fq of_high = leading(b.remainder);
    a = choose(is_zero(of_high), high,
               Row{high.remainder * of_high + aligned.remainder * of_low,
                   high.s * of_high + aligned.s * of_low});
  });
  return choose(is_zero(leading(a.remainder)), b, a);
}

Class composed(const Univariate& f, const Class& a, const Class& b) {
  const std::size_t genus = length_of(a.v);
  const Univariate modulus = at_full_degree(b.u);
  const Univariate k = quotient(f - a.v * a.v, a.u) % modulus;
  const Row of_both =
      common_divisor({a.u, b.v - a.v}, {b.u, resized({}, genus)}, modulus, 2 * genus + 1);
  const Row of_all =
      common_divisor(of_both, {resized(a.v + b.v, genus + 1), k}, modulus, 2 * genus);

  const Fq scale = inverse(leading(of_all.remainder));
  const Univariate d = of_all.remainder * scale;
  const Univariate left_of_a = quotient(a.u, d);
  const Univariate left_of_b = quotient(b.u, d);
  return {left_of_a * left_of_b, a.v + left_of_a * remainder(of_all.s * scale, left_of_b)};
}

// Too many points give way to the negatives of the others on y = v, which are fewer by two or are
// few enough.
Class reduced_once(const Univariate& f, const Class& a, std::size_t genus) {
  const std::size_t length = std::max(length_of(a.u) - 2, genus + 1);
  Mask is_reduced = {1};
  for (std::size_t i = genus + 1; i < length_of(a.u); ++i)
    is_reduced = is_reduced & is_zero(a.u[i]);

  const Univariate others = by_degree(std::divides(), f - a.v * a.v, a.u, length, genus + 1);
  const Univariate u = choose(is_reduced, resized(a.u, length), others * inverse(leading(others)));
  return {u, remainder(choose(is_reduced, a.v, a.v * -1), u)};
}

}  // namespace

Univariate right_side(const Curve& curve) {
  Univariate f = resized({{curve.b, -1}}, static_cast<std::size_t>(curve.field.characteristic()));
  f.coefficients.emplace_back(1);
  return f;
}

Class add(const Curve& curve, const Class& a, const Class& b) {
  const std::size_t genus = length_of(a.v);
  const Univariate f = right_side(curve);
  Class sum = composed(f, a, b);
  for (std::size_t i = 1; i < genus; ++i) sum = reduced_once(f, sum, genus);
  return sum;
}

}  // namespace pairbatch::pairing::duursma_lee
