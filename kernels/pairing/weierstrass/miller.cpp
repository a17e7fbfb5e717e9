#include "kernels/pairing/weierstrass/miller.hpp"

namespace pairbatch::pairing::weierstrass {
namespace {

using Partners = std::vector<Homogeneous>;

Fqk times_line(Fqk f, const Homogeneous& line, const Partners& partners) {
  for (int power = 0; const Homogeneous& partner : partners) {
    f = f * power_q(value_at(line, partner), power);
    power += 4;
  }
  return f;
}

// Times z^2. Where k is odd there is no twist, so the one partner is affine.
Fqk vertical(const Jacobian& point, const Partners& partners) {
  return square(point.z) * partners.front().x - point.x;
}

}  // namespace

Step Miller::start(const Jacobian& point) const {
  const Fqk one = Fqk(1).in(points_.model().values);
  return {point, one, keeps_verticals() ? one : 1};
}

Step Miller::add(const Step& s, const Step& t) const {
  const auto sum = [&](const Step& left, const Step& right, const Partners& partners) {
    const auto [point, line] = Points::chord(left.point, right.point);
    const Fqk f = times_line(left.f * right.f, line, partners);
    if (!keeps_verticals()) return Step{point, f};
    return Step{point, f * left.point.z,
                left.denominator * right.denominator * (vertical(point, partners) * right.point.z)};
  };
  return program::call_folded(points_.variant(), sum, s, t, partners_);
}

Step Miller::shifted(const Step& s, int times) const {
  const auto doubled = [&](Step t, const Partners& partners) {
    program::repeat(times, std::tie(t), [&] {
      const auto [point, line] = points_.tangent(t.point);
      t = {point, times_line(square(t.f), line, partners),
           keeps_verticals() ? square(t.denominator) * vertical(point, partners) : 1};
    });
    return t;
  };
  return times == 0 ? s : program::call_folded(points_.variant(times), doubled, s, partners_);
}

// f_{-n} is 1 over f_n and a vertical.
Step Miller::negative(const Step& s) const {
  const Jacobian point = Points::negative(s.point);
  if (!keeps_verticals()) return {point, conjugate(s.f)};
  return {point, s.denominator, s.f * vertical(point, partners_)};
}

Step Miller::frobenius(const Step& s, int power) const {
  return {points_.endomorphism(s.point, power), power_q(s.f, power), power_q(s.denominator, power)};
}

Fqk Miller::value(const Step& s) const {
  return keeps_verticals() ? s.f * s.point.z * other_conjugates(s.denominator) : s.f;
}

Fqk Miller::value_of_opposites(const Step& s, const Step& t) const {
  if (!keeps_verticals()) return s.f * t.f;
  return value({s.point, s.f * t.f * vertical(t.point, partners_),
                s.denominator * t.denominator * t.point.z});
}

}  // namespace pairbatch::pairing::weierstrass
