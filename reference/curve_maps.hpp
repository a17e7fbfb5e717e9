// The maps from a field to a curve of RFC 9380, section 6.6, as it defines them, with their
// branches.
#pragma once

#include "reference/weierstrass.hpp"

namespace pairbatch::reference {

// Section 6.6.1.
template <class K>
Point<K> shallue_van_de_woestijne(const Weierstrass<K>& curve, const K& z, const K& u);

// Sections 6.6.2, 6.6.3 and 8.8: the simplified map to a curve that is isogenous to BLS12-381 or
// its twist, and then the isogeny. That is Velu's, from its kernel, rather than the RFC's tables.
template <class K>
class IsogenousMap {
 public:
  IsogenousMap();

  [[nodiscard]] Point<K> operator()(const K& u) const { return isogeny(simplified_map(u)); }

 private:
  [[nodiscard]] Point<K> simplified_map(const K& u) const;
  [[nodiscard]] Point<K> isogeny(const Point<K>& point) const;

  Weierstrass<K> source_;
  K z_;
  std::vector<K> kernel_;  // the x of each pair of opposite points
  K scale_;                // Velu's image is brought to the target by (scale^2 x, scale^3 y)
};

template <>
IsogenousMap<Fp>::IsogenousMap();
template <>
IsogenousMap<Fp2>::IsogenousMap();

}  // namespace pairbatch::reference
