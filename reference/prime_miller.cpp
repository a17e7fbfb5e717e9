#include "reference/prime_miller.hpp"

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {

template <class K>
auto PrimeMiller<K>::multiple(const NTL::ZZ& n, const Point<K>& p) const -> Step {
  Step step = double_and_add(n, Step{p}, [&](const Step& a, const Step& b) { return add(a, b); });
  if (sign(n) >= 0) return step;
  return {curve_.negative(step.point), step.denominator,
          extension_.times(step.numerator, vertical(step.point))};
}

template <class K>
auto PrimeMiller<K>::add(const Step& left, const Step& right) const -> Step {
  const auto addition = curve_.add(left.point, right.point);
  Step sum{addition.sum, extension_.times(left.numerator, right.numerator),
           extension_.times(left.denominator, right.denominator)};
  if (left.point.is_identity || right.point.is_identity) return sum;
  Fp12 line = vertical(left.point);
  if (addition.slope) {
    line = at_.y - extension_.embed(left.point.y) -
           extension_.times(extension_.embed(*addition.slope), line);
  }
  sum.numerator = extension_.times(sum.numerator, line);
  sum.denominator = extension_.times(sum.denominator, vertical(sum.point));
  return sum;
}

template <class K>
Fp12 PrimeMiller<K>::value(const Step& step) const {
  return extension_.quotient(step.numerator, step.denominator);
}

template <class K>
Fp12 PrimeMiller<K>::vertical(const Point<K>& point) const {
  return point.is_identity ? Fp12(1) : at_.x - extension_.embed(point.x);
}

template class PrimeMiller<Fp>;
template class PrimeMiller<Fp2>;

}  // namespace pairbatch::reference
