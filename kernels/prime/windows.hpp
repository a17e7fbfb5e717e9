// Powers and multiples by a public integer, in any group.
#pragma once

#include <gmpxx.h>

#include <cstdlib>
#include <vector>

namespace pairbatch::pairing::prime {

// Horner's rule takes these in order: add the digit, and then double so many times.
struct Window {
  int digit;  // odd
  int doublings;
};

// What an addition costs, in doublings, and how a table may be used.
struct WindowRules {
  double addition;
  bool can_negate = true;
  int widest = 5;
};

// The cheapest sliding windows for a positive integer, the highest first.
std::vector<Window> windows_of(const mpz_class& n, const WindowRules& rules);

// n * base, in a group whose operations are add(a, b), doubled(a, times) and negative(a).
template <class Group, class Element>
Element multiple_by_windows(const Group& group, const Element& base, const mpz_class& n,
                            const WindowRules& rules) {
  if (n < 0) return group.negative(multiple_by_windows(group, base, -n, rules));
  std::vector<Element> odd_multiples = {base};
  const auto entry = [&](int digit) {
    const auto index = static_cast<std::size_t>(std::abs(digit) / 2);
    while (odd_multiples.size() <= index) {
      odd_multiples.push_back(group.add(odd_multiples.back(), group.doubled(base, 1)));
    }
    return digit > 0 ? odd_multiples[index] : group.negative(odd_multiples[index]);
  };
  const std::vector<Window> windows = windows_of(n, rules);
  Element sum = group.doubled(entry(windows.front().digit), windows.front().doublings);
  for (auto next = windows.begin() + 1; next != windows.end(); ++next) {
    sum = group.doubled(group.add(sum, entry(next->digit)), next->doublings);
  }
  return sum;
}

}  // namespace pairbatch::pairing::prime
