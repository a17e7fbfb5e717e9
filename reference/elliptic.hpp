// y^2 + hy = x^3 + a2 x^2 + a4 x + a6 over any Extension: chords and tangents in affine
// coordinates, and Miller's algorithm with every denominator kept. In characteristic 2, h is x or
// else 1; in any other, it is 0.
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

  struct Equation {
    long a1 = 0;  // 1 where h is x
    long a2 = 0;
    Element a4{};
    Element a6{};
  };

  Elliptic(const Extension<F>& field, Equation equation)
      : field_(field), equation_(std::move(equation)) {}
  Elliptic(const Extension<F>& field, const NTL::ZZ& a4, const NTL::ZZ& a6)
      : Elliptic(field, {.a4 = NTL::conv<Element>(a4), .a6 = NTL::conv<Element>(a6)}) {}

  [[nodiscard]] bool contains(const Affine& point) const;
  [[nodiscard]] Point sum(const Point& left, const Point& right) const {
    return add(left, right).sum;
  }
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
  [[nodiscard]] Element h(const Element& x) const {
    return equation_.a1 == 1 ? x : Element(F::p == 2 ? 1 : 0);
  }

  struct Addition {
    Point sum;
    std::optional<Element> slope{};  // none if the line is vertical, as it is through the identity
  };

  [[nodiscard]] Addition add(const Point& left, const Point& right) const;

  const Extension<F>& field_;
  Equation equation_;
};

}  // namespace pairbatch::reference
