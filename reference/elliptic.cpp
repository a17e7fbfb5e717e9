#include "reference/elliptic.hpp"

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {

template <class F>
bool Elliptic<F>::contains(const Affine& point) const {
  const auto& [x, y] = point;
  const auto& [a1, a2, a4, a6] = equation_;
  return field_.times(y, y + h(x)) == field_.times(field_.times(x + a2, x) + a4, x) + a6;
}

template <class F>
auto Elliptic<F>::add(const Point& left, const Point& right) const -> Addition {
  if (!left || !right) return {left ? left : right};
  const auto& [x1, y1] = *left;
  const auto& [x2, y2] = *right;
  const auto& [a1, a2, a4, a6] = equation_;
  if (x1 == x2 && IsZero(y1 + y2 + h(x1)) != 0) return {};
  const Element slope =
      x1 == x2 ? field_.quotient(field_.times(3 * x1 + 2 * a2, x1) + a4 - a1 * y1, 2 * y1 + h(x1))
               : field_.quotient(y2 - y1, x2 - x1);
  const Element x = field_.times(slope, slope) + a1 * slope - a2 - x1 - x2;
  return {Affine{x, field_.times(slope, x1 - x) - y1 - h(x)}, slope};
}

template <class F>
auto Elliptic<F>::multiple(const NTL::ZZ& n, const Point& point) const -> Point {
  return double_and_add(n, point, [&](const auto& a, const auto& b) { return add(a, b).sum; });
}

template <class F>
auto Elliptic<F>::Miller::multiple(const NTL::ZZ& n, const Point& p) const -> Step {
  Step step = double_and_add(n, Step{p}, [&](const Step& a, const Step& b) { return add(a, b); });
  if (sign(n) >= 0) return step;
  if (step.point) step.point->y = -step.point->y - curve_.h(step.point->x);
  return {step.point, step.denominator, values_.times(step.numerator, vertical(step.point))};
}

template <class F>
auto Elliptic<F>::Miller::add(const Step& left, const Step& right) const -> Step {
  const Addition addition = curve_.add(left.point, right.point);
  Step sum{addition.sum, values_.times(left.numerator, right.numerator),
           values_.times(left.denominator, right.denominator)};
  if (!left.point || !right.point) return sum;
  Element line = vertical(left.point);
  if (addition.slope) {
    line = at_.y - embedded(left.point->y) - values_.times(embedded(*addition.slope), line);
  }
  sum.numerator = values_.times(sum.numerator, line);
  sum.denominator = values_.times(sum.denominator, vertical(sum.point));
  return sum;
}

template <class F>
auto Elliptic<F>::Miller::value(const Step& step) const -> Element {
  return values_.quotient(step.numerator, step.denominator);
}

template <class F>
auto Elliptic<F>::Miller::embedded(const Element& a) const -> Element {
  return &values_ == &curve_.field_ ? a
                                    : values_.from_stated_basis(curve_.field_.in_stated_basis(a));
}

template <class F>
auto Elliptic<F>::Miller::vertical(const Point& point) const -> Element {
  return point ? at_.x - embedded(point->x) : Element(1);
}

template class Elliptic<Binary>;
template class Elliptic<Odd<3>>;
template class Elliptic<Prime>;

}  // namespace pairbatch::reference
