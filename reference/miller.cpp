#include "reference/miller.hpp"

namespace pairbatch::reference {

Miller::Miller(const Jacobian& jacobian, const Extension& extension, const Divisor& q)
    : jacobian_(jacobian), extension_(extension), u_(q.u), powers_of_x_{{Element(1), Element()}} {
  while (std::ssize(powers_of_x_) < 2 * jacobian.genus()) {
    const AtPoints& last = powers_of_x_.back();
    const AtPoints by_z = times_z(last);
    powers_of_x_.push_back({by_z.c0 + extension.times(last.c0, extension.x_shift()),
                            by_z.c1 + extension.times(last.c1, extension.x_shift())});
  }
  for (auto i = std::ssize(extension.y_shift()) - 1; i >= 0; --i) {
    y_ = times_z(y_);
    y_.c0 += *(extension.y_shift().begin() + i) + coeff(q.v, i);
  }
}

Miller::Step Miller::multiple(const NTL::ZZ& n, const Divisor& p) const {
  const Step base = {sign(n) < 0 ? negative(p) : p};
  Step step;
  for (long position = NumBits(n) - 1; position >= 0; --position) {
    step = add(step, step);
    if (bit(n, position) != 0) step = add(step, base);
  }
  return step;
}

Miller::Step Miller::add(const Step& left, const Step& right) const {
  const Addition addition = jacobian_.add(left.divisor, right.divisor);
  Step sum{addition.sum, extension_.times(left.numerator, right.numerator),
           extension_.times(left.denominator, right.denominator)};
  sum.numerator = extension_.times(sum.numerator, evaluate(addition.common, false));
  for (const auto& [u, v] : addition.reductions) {
    sum.numerator = extension_.times(sum.numerator, evaluate(v, true));
    sum.denominator = extension_.times(sum.denominator, evaluate(u, false));
  }
  return sum;
}

Miller::Element Miller::value(const Step& step) const {
  return extension_.quotient(step.numerator, step.denominator);
}

Miller::AtPoints Miller::times_z(const AtPoints& a) const {
  if (deg(u_) == 1) return {a.c0 * coeff(u_, 0), Element()};
  return {a.c1 * coeff(u_, 0), a.c0 + a.c1 * coeff(u_, 1)};
}

Miller::Element Miller::evaluate(const NTL::GF2EX& polynomial, bool plus_y) const {
  AtPoints sum = plus_y ? y_ : AtPoints();
  for (long i = 0; i <= deg(polynomial); ++i) {
    const AtPoints& power = powers_of_x_.at(static_cast<std::size_t>(i));
    sum.c0 += power.c0 * coeff(polynomial, i);
    sum.c1 += power.c1 * coeff(polynomial, i);
  }
  if (deg(u_) == 1) return sum.c0;
  // The two roots of u have the sum u1 and the product u0.
  return extension_.times(sum.c0, sum.c0 + sum.c1 * coeff(u_, 1)) +
         extension_.times(sum.c1, sum.c1) * coeff(u_, 0);
}

}  // namespace pairbatch::reference
