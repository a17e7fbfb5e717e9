#include "reference/weierstrass.hpp"

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {

template <class K>
bool Weierstrass<K>::contains(const Point<K>& point) const {
  return point.is_identity || sqr(point.y) == right_side(point.x);
}

template <class K>
auto Weierstrass<K>::add(const Point<K>& left, const Point<K>& right) const -> Addition {
  if (left.is_identity) return {right};
  if (right.is_identity) return {left};
  if (left.x == right.x && left.y == -right.y) return {};
  const K slope = left.x == right.x ? (3 * sqr(left.x) + a) / (2 * left.y)
                                    : (right.y - left.y) / (right.x - left.x);
  const K x = sqr(slope) - left.x - right.x;
  return {{x, slope * (left.x - x) - left.y}, slope};
}

template <class K>
Point<K> Weierstrass<K>::negative(Point<K> point) {
  point.y = -point.y;
  return point;
}

template <class K>
Point<K> Weierstrass<K>::multiple(const NTL::ZZ& n, const Point<K>& point) const {
  const Point<K> sum =
      double_and_add(n, point, [&](const auto& a, const auto& b) { return add(a, b).sum; });
  return sign(n) < 0 ? negative(sum) : sum;
}

template struct Weierstrass<Fp>;
template struct Weierstrass<Fp2>;

}  // namespace pairbatch::reference
