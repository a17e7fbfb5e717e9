// y^2 + hy = x^3 + ax + b over any Extension, where h is 1 in characteristic 2 and otherwise 0:
// chords and tangents in affine coordinates, and Miller's algorithm with every denominator kept.
#pragma once

#include <functional>
#include <optional>

#include "reference/extension.hpp"

namespace pairbatch::reference {

template <class F>
class Elliptic {
 public:
  using Element = typename F::Polynomial;

  struct Affine {
    Element x;
    Element y;

    bool operator==(const Affine& other) const { return x == other.x && y == other.y; }
  };
  using Point = std::optional<Affine>;  // nothing is the identity

  Elliptic(const Extension<F>& field, const NTL::ZZ& a, const NTL::ZZ& b);

  [[nodiscard]] bool contains(const Affine& point) const;
  [[nodiscard]] Point multiple(const NTL::ZZ& n, const Point& point) const;  // n >= 0

  // Evaluates this curve's functions at a point over a larger field, which is no multiple of those
  // that define them.
  class Miller {
   public:
    // A point, and the value of the function that leads to it.
    struct Step {
      Point point{};
      Element numerator{1};
      Element denominator{1};
    };

    Miller(const Elliptic& curve, const Extension<F>& values, Affine at)
        : curve_(curve), values_(values), at_(std::move(at)) {}

    // [n]P and f_{n,P}, for any n.
    [[nodiscard]] Step multiple(const NTL::ZZ& n, const Point& p) const;
    [[nodiscard]] Step add(const Step& left, const Step& right) const;
    [[nodiscard]] Element value(const Step& step) const;

   private:
    [[nodiscard]] Element embedded(const Element& a) const;
    [[nodiscard]] Element vertical(const Point& point) const;

    const Elliptic& curve_;
    const Extension<F>& values_;
    Affine at_;
  };

 private:
  static constexpr long h = F::p == 2 ? 1 : 0;

  struct Addition {
    Point sum;
    std::optional<Element> slope{};  // none if the line is vertical, as it is through the identity
  };

  [[nodiscard]] Addition add(const Point& left, const Point& right) const;

  const Extension<F>& field_;
  Element a_;
  Element b_;
};

}  // namespace pairbatch::reference
