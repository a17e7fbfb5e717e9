// Miller's algorithm over GF(p) or GF(p^2): binary, with every denominator kept.
#pragma once

#include "reference/prime_extension.hpp"
#include "reference/weierstrass.hpp"

namespace pairbatch::reference {

// Evaluates functions at a point over GF(p^12) which is no multiple of those that define them.
template <class K>
class PrimeMiller {
 public:
  // A point, and the value of the function that leads to it.
  struct Step {
    Point<K> point{};
    Fp12 numerator{1};
    Fp12 denominator{1};
  };

  PrimeMiller(const Weierstrass<K>& curve, const PrimeExtension& extension, Point<Fp12> at)
      : curve_(curve), extension_(extension), at_(std::move(at)) {}

  // [n]P and f_{n,P}.
  [[nodiscard]] Step multiple(const NTL::ZZ& n, const Point<K>& p) const;
  // Multiplies the two functions and G, the chord over the vertical.
  [[nodiscard]] Step add(const Step& left, const Step& right) const;
  [[nodiscard]] Fp12 value(const Step& step) const;

 private:
  [[nodiscard]] Fp12 vertical(const Point<K>& point) const;

  const Weierstrass<K>& curve_;
  const PrimeExtension& extension_;
  Point<Fp12> at_;
};

}  // namespace pairbatch::reference
