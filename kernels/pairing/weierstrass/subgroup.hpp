// The tests of order r, by relations between a point's multiples and their images.
#pragma once

#include <map>

#include "kernels/algebra/windows.hpp"
#include "kernels/pairing/weierstrass/miller.hpp"

namespace pairbatch::pairing::weierstrass {

inline constexpr WindowRules loop_rules = {.addition = 1.6, .widest = 3};

// Lee, Lee and Park's Algorithm 2: a multiple is reached from the largest one that is known, m, as
// cm + d, by loops on c and d.
template <class Group, class Element>
class Multiples {
 public:
  Multiples(const Group& group, const Element& base) : group_(group), known_{{1, base}} {}

  Element operator[](const mpz_class& n) {
    if (n < 0) return group_.negative((*this)[-n]);
    const auto& [m, base] = *std::prev(known_.upper_bound(n));
    Element multiple = multiple_by_windows(group_, base, n / m, loop_rules);
    if (n % m != 0) multiple = group_.add(multiple, (*this)[n % m]);
    known_.emplace(n, multiple);
    return multiple;
  }

 private:
  const Group& group_;
  std::map<mpz_class, Element> known_;
};

// For a point of the curve or twist that has z = 1.
Mask is_in_subgroup(const Points& points, const Jacobian& point);

// The same for q, from the multiples of a Miller loop.
Mask is_in_subgroup(const Points& twist, Multiples<Miller, Step>& multiples);

}  // namespace pairbatch::pairing::weierstrass
