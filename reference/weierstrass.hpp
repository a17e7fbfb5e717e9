// The curve y^2 = x^3 + ax + b over GF(p) or GF(p^2), by chords and tangents in affine coordinates.
#pragma once

#include "reference/prime_fields.hpp"

namespace pairbatch::reference {

template <class K>
struct Point {
  Point() = default;
  Point(K x, K y) : is_identity(false), x(std::move(x)), y(std::move(y)) {}

  bool is_identity = true;
  K x{};
  K y{};
};

template <class K>
struct Weierstrass {
  struct Addition {
    Point<K> sum;
    std::optional<K> slope{};  // none if the line is vertical, as it is through the identity
  };

  [[nodiscard]] K right_side(const K& x) const { return (sqr(x) + a) * x + b; }
  [[nodiscard]] bool contains(const Point<K>& point) const;
  [[nodiscard]] Addition add(const Point<K>& left, const Point<K>& right) const;
  [[nodiscard]] static Point<K> negative(Point<K> point);
  [[nodiscard]] Point<K> multiple(const NTL::ZZ& n, const Point<K>& point) const;

  K a;
  K b;
};

}  // namespace pairbatch::reference
