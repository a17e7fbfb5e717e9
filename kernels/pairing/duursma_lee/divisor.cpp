#include "kernels/pairing/duursma_lee/divisor.hpp"

namespace pairbatch::pairing::duursma_lee {
namespace {

// a(x^(1/p) - shift)^p, which has the coefficients' p-th powers and roots that are `shift` greater.
std::vector<Fqk> raised_polynomial(std::vector<Fqk> a, int shift, int sign) {
  for (Fqk& coefficient : a) coefficient = sign * frobenius(coefficient[0], 1);
  for (std::size_t done = 0; done + 1 < a.size(); ++done) {
    for (std::size_t i = a.size() - 1; i > done; --i) a[i - 1] = a[i - 1] - shift * a[i];
  }
  return a;
}

}  // namespace

Fqk right_hand_side(const Curve& curve, const Fqk& x) {
  Fqk power = x;
  for (int i = 1; i < curve.field.characteristic(); ++i) power = power * x;
  return power - x + curve.b;
}

// A record has the lower coefficients of u and then those of v, each highest first, or a point's x
// and y.
Divisor::Divisor(const Argument& argument)
    : has_points_(argument.has_points), u_(has_points_.size() + 1), v_(has_points_.size()) {
  const std::vector<Fq>& given = argument.coordinates;
  u_[0] = -given[0];
  u_[1] = 1;
  v_[0] = given[1];
  for (std::size_t n = 2; n <= has_points_.size(); ++n) {
    const Mask has_n = has_points_[n - 1];
    u_[n] = has_n.bit;
    for (std::size_t i = 0; i < n; ++i) {
      u_[i] = select(has_n, given[n - 1 - i], u_[i]);
      v_[i] = select(has_n, given[2 * n - 1 - i], v_[i]);
    }
  }
}

Fqk Divisor::vertical_at(const Fqk& x) const { return value_at(u(), x); }

std::vector<Fqk> Divisor::top_power() const {
  const std::size_t most = has_points_.size();
  std::vector<Fqk> power(most);
  for (std::size_t n = 1; n <= most; ++n) {
    for (std::size_t i = 0; i < n; ++i) {
      Fqk& coefficient = power[most - n + i];
      coefficient = n == 1 ? -u_[i] : select(has_points_[n - 1], -u_[i], coefficient);
    }
  }
  return power;
}

// Every number of points is worked out, and the lane's tag selects one.
template <class Result>
Result Divisor::by_points(const Ring* base,
                          const std::function<Result(const Fqk&, const Fqk&)>& function) const {
  Result chosen;
  std::vector<Fqk> power;
  for (std::size_t n = 1; n <= has_points_.size(); ++n) {
    power.push_back(-u_[n - 1]);
    const Ring roots(base, power);
    const Result result = function(roots.generator(), roots.reduce({v_.data(), v_.data() + n}));
    chosen = n == 1 ? result : choose(has_points_[n - 1], result, chosen);
  }
  return chosen;
}

Fqk Divisor::product_of(const Ring* base, const PointFunction& function) const {
  return by_points<Fqk>(
      base, [&](const Fqk& x, const Fqk& y) { return norm(function(x, y).in(x.ring())).in(base); });
}

Mask Divisor::is_on(const Curve& curve) const {
  return by_points<Mask>(nullptr, [&](const Fqk& x, const Fqk& y) {
    return is_zero(square(y) - right_hand_side(curve, x));
  });
}

Divisor Divisor::raised(int shift, int sign) const {
  Divisor image = *this;
  image.u_ = raised_polynomial(u(), shift, 1);
  image.v_ = raised_polynomial(v_, shift, sign);
  return image;
}

}  // namespace pairbatch::pairing::duursma_lee
