#include "reference/miller.hpp"

namespace pairbatch::reference {

template <class F>
Miller<F>::Miller(const Jacobian<F>& jacobian, const Extension<F>& extension, const Divisor<F>& q)
    : jacobian_(jacobian), extension_(extension), u_(q.u), powers_of_x_{{Element(1), Element()}} {
  const auto& [x_sign, x_shift, y_factor, y_shift] = extension.distortion();
  while (std::ssize(powers_of_x_) < 2 * jacobian.genus()) {
    const AtPoints& last = powers_of_x_.back();
    const AtPoints by_z = times_z(last);
    powers_of_x_.push_back({x_sign * by_z.c0 + extension.times(last.c0, x_shift),
                            x_sign * by_z.c1 + extension.times(last.c1, x_shift)});
  }
  for (long i = jacobian.genus(); i >= 0; --i) {
    y_ = times_z(y_);
    y_.c0 += y_factor * coeff(q.v, i);
    if (i < std::ssize(y_shift)) y_.c0 += *(y_shift.begin() + i);
  }
}

template <class F>
auto Miller<F>::multiple(const NTL::ZZ& n, const Divisor<F>& p) const -> Step {
  const Step base = {sign(n) < 0 ? Jacobian<F>::negative(p) : p};
  Step step;
  for (long position = NumBits(n) - 1; position >= 0; --position) {
    step = add(step, step);
    if (bit(n, position) != 0) step = add(step, base);
  }
  return step;
}

template <class F>
auto Miller<F>::add(const Step& left, const Step& right) const -> Step {
  const Addition<F> addition = jacobian_.add(left.divisor, right.divisor);
  Step sum{addition.sum, extension_.times(left.numerator, right.numerator),
           extension_.times(left.denominator, right.denominator)};
  sum.numerator = extension_.times(sum.numerator, evaluate(addition.common, false));
  for (const auto& [u, v] : addition.reductions) {
    sum.numerator = extension_.times(sum.numerator, evaluate(v, true));
    sum.denominator = extension_.times(sum.denominator, evaluate(u, false));
  }
  return sum;
}

template <class F>
auto Miller<F>::value(const Step& step) const -> Element {
  return extension_.quotient(step.numerator, step.denominator);
}

template <class F>
auto Miller<F>::times_z(const AtPoints& a) const -> AtPoints {
  if (deg(u_) == 1) return {-a.c0 * coeff(u_, 0), Element()};
  return {-a.c1 * coeff(u_, 0), a.c0 - a.c1 * coeff(u_, 1)};
}

template <class F>
auto Miller<F>::evaluate(const typename F::Polynomial& polynomial, bool less_y) const -> Element {
  AtPoints sum = less_y ? AtPoints{-y_.c0, -y_.c1} : AtPoints();
  for (long i = 0; i <= deg(polynomial); ++i) {
    const AtPoints& power = powers_of_x_.at(static_cast<std::size_t>(i));
    sum.c0 += power.c0 * coeff(polynomial, i);
    sum.c1 += power.c1 * coeff(polynomial, i);
  }
  if (deg(u_) == 1) return sum.c0;
  // The two roots of u have the sum -u1 and the product u0.
  return extension_.times(sum.c0, sum.c0 - sum.c1 * coeff(u_, 1)) +
         extension_.times(sum.c1, sum.c1) * coeff(u_, 0);
}

template class Miller<Binary>;
template class Miller<Ternary>;

}  // namespace pairbatch::reference
