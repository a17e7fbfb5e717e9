#include "reference/miller.hpp"

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {

template <class F>
Miller<F>::Miller(const Jacobian<F>& jacobian, const Extension<F>& extension, const Divisor<F>& q)
    : jacobian_(jacobian), extension_(extension), u_(q.u), y_(static_cast<std::size_t>(deg(q.u))) {
  const auto [x_sign, x_shift, y_factor, y_shift] = Distortion<F>(extension, jacobian.genus());
  powers_of_x_.push_back(y_);
  powers_of_x_.front().front() = 1;
  while (std::ssize(powers_of_x_) < 2 * jacobian.genus()) {
    AtPoints next = times_z(powers_of_x_.back());
    for (std::size_t i = 0; i < next.size(); ++i) {
      next[i] = x_sign * next[i] + extension.times(powers_of_x_.back()[i], x_shift);
    }
    powers_of_x_.push_back(next);
  }
  for (long i = jacobian.genus(); i >= 0; --i) {
    y_ = times_z(y_);
    y_.front() += y_factor * coeff(q.v, i);
    if (i < std::ssize(y_shift)) y_.front() += *(y_shift.begin() + i);
  }
}

template <class F>
auto Miller<F>::multiple(const NTL::ZZ& n, const Divisor<F>& p) const -> Step {
  const Step base = {sign(n) < 0 ? Jacobian<F>::negative(p) : p};
  return double_and_add(n, base, [&](const Step& a, const Step& b) { return add(a, b); });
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
  AtPoints product = a;
  for (std::size_t i = 0; i < a.size(); ++i) {
    product[i] = (i == 0 ? Element() : a[i - 1]) - a.back() * coeff(u_, static_cast<long>(i));
  }
  return product;
}

// By the minors of the last row.
template <class F>
auto Miller<F>::determinant(std::vector<AtPoints> rows) const -> Element {
  if (rows.size() == 1) return rows.front().front();
  const AtPoints last = rows.back();
  rows.pop_back();
  Element sum;
  for (long column = 0; const Element& entry : last) {
    std::vector<AtPoints> minor = rows;
    for (AtPoints& row : minor) row.erase(row.begin() + column);
    sum = extension_.times(entry, determinant(minor)) - sum;
    ++column;
  }
  return sum;
}

template <class F>
auto Miller<F>::evaluate(const typename F::Polynomial& polynomial, bool less_y) const -> Element {
  const bool y_leads = less_y && deg(polynomial) <= jacobian_.genus();
  const typename F::Element scale = y_leads ? typename F::Element(-1) : inv(LeadCoeff(polynomial));
  AtPoints sum(y_.size());
  for (std::size_t j = 0; j < sum.size(); ++j) {
    if (less_y) sum[j] = -y_[j];
    for (long i = 0; i <= deg(polynomial); ++i) {
      sum[j] += powers_of_x_.at(static_cast<std::size_t>(i))[j] * coeff(polynomial, i);
    }
    sum[j] *= scale;
  }
  std::vector<AtPoints> rows = {sum};
  while (rows.size() < sum.size()) rows.push_back(times_z(rows.back()));
  return determinant(rows);
}

template class Miller<Binary>;
template class Miller<Odd<3>>;
template class Miller<Odd<5>>;
template class Miller<Odd<7>>;

}  // namespace pairbatch::reference
