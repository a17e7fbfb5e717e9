#include "reference/binary_curve.hpp"

#include <stdexcept>
#include <string>
#include <utility>

namespace pairbatch::reference {
namespace {

using NTL::GF2E;
using NTL::ZZ;

// The traces of Frobenius obey t(n + 1) = t(1) t(n) - 2 t(n - 1). Over GF(2) the curve has five
// points if b = 0, and only the identity if b = 1.
ZZ count_points(long m, long b) {
  const long first_trace = 3 - (b == 0 ? 5 : 1);
  ZZ previous(2);
  ZZ trace(first_trace);
  for (long n = 1; n < m; ++n) previous = std::exchange(trace, first_trace * trace - 2 * previous);
  return NTL::power2_ZZ(m) + 1 - trace;
}

NTL::GF2EX power_of_t(long exponent) { return {NTL::INIT_MONO, exponent}; }

}  // namespace

BinaryCurve::BinaryCurve(const std::vector<long>& exponents, long b) : b_(b) {
  NTL::GF2X modulus(1);
  for (const long exponent : exponents) SetCoeff(modulus, exponent);
  GF2E::init(modulus);
  q_ = NTL::power2_ZZ(deg(modulus));
  order_ = count_points(deg(modulus), b);
  build(quartic_, power_of_t(4) + power_of_t(1) + 1);
}

bool BinaryCurve::contains(const AffinePoint& point) const {
  const auto& [x, y] = point;
  return IsZero(y * y + y + x * x * x + x + b_) != 0;
}

std::array<GF2E, 4> BinaryCurve::pair(std::string_view name, const Point& p, const Point& q) const {
  Fq4 value(1);
  if (p && q) {
    const Fq4 t = power_of_t(1);
    const Fq4 s = t * t + t;
    value = evaluate(name, p, {q->x + times(s, s), q->y + s * q->x + t});
  }
  // c0 + c1 s + c2 t + c3 st = c0 + (c1 + c2) t + (c1 + c3) t^2 + c3 t^3.
  const GF2E c1 = coeff(value, 2) + coeff(value, 3);
  return {coeff(value, 0), c1, coeff(value, 1) + c1, coeff(value, 3)};
}

// The table of definitions in section 1 of docs/maths-small-characteristic.md.
BinaryCurve::Fq4 BinaryCurve::evaluate(std::string_view name, const Point& p,
                                       const DistortedPoint& at) const {
  const ZZ final_exponent = (NTL::power(q_, 4) - 1) / order_;
  const ZZ a = (order_ - q_ - 1) / 2;
  const ZZ loop = -2 * a - 1;
  if (name == "tate") return power(miller(order_, p, at), final_exponent);
  if (name == "eta") return power(miller(q_, p, at), q_ * q_ - 1);
  if (name == "eta-t") return power(miller(loop, p, at), final_exponent);
  if (name == "r-ate") {
    const Point multiple = miller(loop, p, at).point;
    return power(add(miller(-a, multiple, at), miller(-a, p, at), at), final_exponent);
  }
  throw std::invalid_argument("no pairing is named " + std::string(name));
}

// Multiplies the two values by the line through the points over the vertical at their sum.
BinaryCurve::Step BinaryCurve::add(const Step& left, const Step& right,
                                   const DistortedPoint& at) const {
  Step sum{left.point ? left.point : right.point, times(left.numerator, right.numerator),
           times(left.denominator, right.denominator)};
  if (!left.point || !right.point) return sum;

  const auto& [x1, y1] = *left.point;
  const auto& [x2, y2] = *right.point;
  const bool same_x = IsZero(x1 - x2) != 0;
  if (same_x && IsZero(y1 - y2) == 0) {
    return {std::nullopt, times(sum.numerator, at.x - x1), sum.denominator};
  }
  const GF2E slope = same_x ? x1 * x1 + 1 : (y2 - y1) / (x2 - x1);
  const GF2E x3 = slope * slope - x1 - x2;
  return {AffinePoint{x3, slope * (x1 - x3) - y1 - 1},
          times(sum.numerator, at.y - y1 - slope * (at.x - x1)), times(sum.denominator, at.x - x3)};
}

// For a negative n, this is the function of -n and the point's negative.
BinaryCurve::Step BinaryCurve::miller(const ZZ& n, Point point, const DistortedPoint& at) const {
  if (sign(n) < 0 && point) point->y += 1;
  Step step;
  for (long position = NumBits(n) - 1; position >= 0; --position) {
    step = add(step, step, at);
    if (bit(n, position) != 0) step = add(step, {point}, at);
  }
  return step;
}

BinaryCurve::Fq4 BinaryCurve::power(const Step& step, const ZZ& exponent) const {
  return PowerMod(times(step.numerator, InvMod(step.denominator, quartic_.val())), exponent,
                  quartic_);
}

BinaryCurve::Fq4 BinaryCurve::times(const Fq4& a, const Fq4& b) const {
  return MulMod(a, b, quartic_);
}

}  // namespace pairbatch::reference
