#include "reference/curve_maps.hpp"

#include <stdexcept>

namespace pairbatch::reference {
namespace {

// The parity of the lowest coefficient that is not zero.
template <class K>
bool sgn0(const K& a) {
  for (const Fp& c : coefficients_of(a)) {
    if (IsZero(c) == 0) return IsOdd(rep(c)) != 0;
  }
  return false;
}

template <class K>
K inv0(const K& a) {
  return IsZero(a) != 0 ? a : inv(a);
}

// The first point that has one of these x, and a y with the sign of u.
template <class K>
Point<K> first_point(const Weierstrass<K>& curve, std::initializer_list<K> candidates, const K& u) {
  for (const K& x : candidates) {
    if (const auto y = square_root(curve.right_side(x))) return {x, sgn0(*y) == sgn0(u) ? *y : -*y};
  }
  throw std::logic_error("a map to the curve found no point");
}

}  // namespace

template <class K>
Point<K> shallue_van_de_woestijne(const Weierstrass<K>& curve, const K& z, const K& u) {
  const K g = curve.right_side(z);
  const K h = 3 * sqr(z) + 4 * curve.a;
  const std::optional<K> root = square_root(-g * h);
  if (!root) throw std::logic_error("this Z does not suit the curve");
  const K plus = 1 + sqr(u) * g;
  const K minus = 1 - sqr(u) * g;
  const K inverse = inv0(plus * minus);
  const K offset = u * minus * inverse * (sgn0(*root) ? -*root : *root);
  return first_point<K>(
      curve, {-z / 2 - offset, -z / 2 + offset, z - 4 * g / h * sqr(sqr(plus) * inverse)}, u);
}

// The kernel is the one subgroup of order 11. The points whose order is a power of 11 form a cyclic
// group, and the curve has as many points as BLS12-381.
template <>
IsogenousMap<Fp>::IsogenousMap()
    : source_{.a = NTL::conv<Fp>("121903363188936195292288773618690314206156123484298460519867"
                                 "26275283378313155663745811710833465465981901188123677"),
              .b = NTL::conv<Fp>("290667032464192757049125815802629388157708612141662814020440"
                                 "2091718288198173574630967936031029026176254968826637280")},
      z_(11),
      scale_(1 / Fp(11)) {
  const NTL::ZZ order = Fp::modulus() + NTL::conv<NTL::ZZ>(0xd201000000010000UL);
  Point<Fp> generator;
  for (long u = 1; generator.is_identity; ++u) {
    generator = source_.multiple(order / 11, simplified_map(Fp(u)));
  }
  for (long i = 1; i <= 5; ++i) kernel_.push_back(source_.multiple(NTL::ZZ(i), generator).x);
}

// The kernel's x is a root of the third division polynomial, 3x^4 + 6ax^2 + 12bx - a^2.
template <>
IsogenousMap<Fp2>::IsogenousMap()
    : source_{.a = gaussian(0, 240), .b = gaussian(1012, 1012)},
      z_(gaussian(-2, -1)),
      kernel_{gaussian(-6, 6)},
      scale_(-1 / Fp2(3)) {}

template <class K>
Point<K> IsogenousMap<K>::simplified_map(const K& u) const {
  const auto& [a, b] = source_;
  const K t = z_ * sqr(u);
  const K inverse = inv0(sqr(t) + t);
  const K x = IsZero(inverse) != 0 ? b / (z_ * a) : -b / a * (1 + inverse);
  return first_point<K>(source_, {x, t * x}, u);
}

// With d = x - k, each k of the kernel adds 2g'(k)/d + 4g(k)/d^2 to x, where g is the curve's right
// side. The image of y is y times the derivative of the image of x.
template <class K>
Point<K> IsogenousMap<K>::isogeny(const Point<K>& point) const {
  K x = point.x;
  K derivative(1);
  for (const K& k : kernel_) {
    if (point.x == k) return {};
    const K d = point.x - k;
    const K simple_pole = 2 * (3 * sqr(k) + source_.a) / d;
    const K double_pole = 4 * source_.right_side(k) / sqr(d);
    x += simple_pole + double_pole;
    derivative -= (simple_pole + 2 * double_pole) / d;
  }
  return {x * power(scale_, 2), point.y * derivative * power(scale_, 3)};
}

template Point<Fp> shallue_van_de_woestijne(const Weierstrass<Fp>&, const Fp&, const Fp&);
template Point<Fp2> shallue_van_de_woestijne(const Weierstrass<Fp2>&, const Fp2&, const Fp2&);
template class IsogenousMap<Fp>;
template class IsogenousMap<Fp2>;

}  // namespace pairbatch::reference
