#include "reference/subgroup_curve.hpp"

#include <stdexcept>
#include <string>

#include "reference/coding.hpp"
#include "reference/distortion.hpp"

namespace pairbatch::reference {

using NTL::ZZ;

template <class F>
SubgroupCurve<F>::SubgroupCurve(SubgroupFacts facts)
    : facts_(std::move(facts)),
      field_of_p_(std::span(facts_.levels).first(facts_.is_trace_zero ? 1 : 0)),
      values_(facts_.levels),
      over_field_of_p_(field_of_p_, facts_.a, facts_.b),
      over_values_(values_, facts_.a, facts_.b) {}

template <class F>
std::size_t SubgroupCurve<F>::record_bytes() const {
  return 2 * (1 + 2 * facts_.degree_of_q * Coding<F>::bytes());
}

template <class F>
Bytes SubgroupCurve<F>::pair(std::string_view name, View record) const {
  const Decoded<Point> p = decode(record.first(record.size() / 2), false);
  const Decoded<Point> s = decode(record.last(record.size() / 2), true);
  const std::uint8_t status = status_of(p.fault, s.fault);
  const Element value = status != 0              ? Element()
                        : p.element && s.element ? evaluate(name, *p.element, *s.element)
                                                 : Element(1);
  return encode_all<F>(status, values_.in_stated_basis(value));
}

template <class F>
auto SubgroupCurve<F>::decode(View bytes, bool is_q) const -> Decoded<Point> {
  const std::size_t width = Coding<F>::bytes();
  const std::size_t degree =
      is_q ? facts_.degree_of_q : static_cast<std::size_t>(field_of_p_.degree());
  const std::size_t points = bytes.front();
  if (points > 1 || !all_zero(bytes.subspan(1 + 2 * points * degree * width)))
    return {Fault::malformed};
  if (points == 0) return {};

  const auto coefficients = decode_all<F>(bytes.subspan(1, 2 * degree * width));
  if (!coefficients) return {Fault::outside_field};
  const auto point_in = [&](const Extension<F>& field) {
    return Affine{field.from_stated_basis(std::span(*coefficients).first(degree)),
                  field.from_stated_basis(std::span(*coefficients).last(degree))};
  };
  if (is_q && !facts_.is_trace_zero) {
    const Affine s = in_values(point_in(values_));
    if (!over_values_.contains(s)) return {Fault::off_curve};
    const bool is_in_g2 = !over_values_.multiple(facts_.r, s) &&
                          over_values_.multiple(F::size() % facts_.r, s) == frobenius(s, 1);
    return is_in_g2 ? Decoded<Point>{.element = s} : Decoded<Point>{Fault::outside_subgroup};
  }
  const Affine point = point_in(field_of_p_);
  if (!over_field_of_p_.contains(point)) return {Fault::off_curve};
  if (over_field_of_p_.multiple(facts_.r, point)) return {Fault::outside_subgroup};
  return {.element = is_q ? in_values(point_in(values_)) : point};
}

template <class F>
auto SubgroupCurve<F>::in_values(const Affine& q) const -> Affine {
  if constexpr (F::p == 0) {
    const Element c = values_.basis(facts_.untwist.exponent) * facts_.untwist.coefficient;
    return {values_.times(q.x, values_.power(c, ZZ(2))),
            values_.times(q.y, values_.power(c, ZZ(3)))};
  } else {
    const Distortion<F> psi(values_, 1, field_of_p_.degree());
    Element y = values_.times(psi.y_factor, q.y);
    if (!psi.y_shift.empty()) y += psi.y_shift[0] + values_.times(psi.y_shift[1], q.x);
    return {psi.x_sign * q.x + psi.x_shift, y};
  }
}

template <class F>
auto SubgroupCurve<F>::frobenius(const Affine& point, long count) const -> Affine {
  return {values_.frobenius(point.x, count), values_.frobenius(point.y, count)};
}

// The tables of definitions in sections 1 and 2.
template <class F>
auto SubgroupCurve<F>::evaluate(std::string_view name, const Affine& p, const Affine& s) const
    -> Element {
  const auto f = [&](const ZZ& n, const Affine& at) {
    const Miller miller(over_field_of_p_, values_, at);
    return miller.value(miller.multiple(n, p));
  };
  const ZZ q = F::size();
  const long n = field_of_p_.degree();
  const auto loop = facts_.loops.find(name);
  if (name == "tate") return values_.reduced(f(facts_.r, s), facts_.r);
  if (name == "tzv" && facts_.is_trace_zero) {
    const long h = values_.degree() / 2;
    Element product(1);
    for (long i = 0; i < n; ++i) {
      const Element factor = f(q, frobenius(s, i * (n == 3 ? 4 : 18)));
      product = values_.times(product, values_.frobenius(factor, i * (n + 1)));
    }
    return values_.frobenius(values_.power(values_.unitary(product), ZZ(h / n)), h - 1);
  }
  if (loop == facts_.loops.end()) {
    throw std::invalid_argument("this curve has no pairing named " + std::string(name));
  }
  const ZZ& length = loop->second.front();
  if (name == "eta-t") return values_.reduced(f(length, s), power(q, n) - length);
  if (name == "nss") {
    const Element beta = values_.quotient(over_field_of_p_.multiple(length, p)->x, p.x);
    const Element second_half = f(length, {values_.times(beta, s.x), -s.y});
    return values_.reduced(values_.times(values_.power(f(length + 1, s), length), second_half),
                           facts_.r);
  }
  return values_.reduced(ate_product(loop->second, p, s), facts_.r);
}

// The product of f_{c,S}(P)^(q^i) for each digit c, and of the chords that add up the points.
template <class F>
auto SubgroupCurve<F>::ate_product(const std::vector<ZZ>& digits, const Affine& p,
                                   const Affine& s) const -> Element {
  const Miller miller(over_values_, values_, p);
  typename Miller::Step total;
  for (long i = 0; const ZZ& digit : digits) {
    const typename Miller::Step step = miller.multiple(digit, s);
    total = miller.add(total, {over_values_.multiple(power(F::size(), i) % facts_.r, step.point),
                               values_.frobenius(miller.value(step), i)});
    ++i;
  }
  return miller.value(total);
}

template class SubgroupCurve<Binary>;
template class SubgroupCurve<Odd<3>>;
template class SubgroupCurve<Prime>;

}  // namespace pairbatch::reference
