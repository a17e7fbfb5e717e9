// Powers and multiples by a public integer, in any group.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace pairbatch::pairing {

// Horner's rule takes these in order: add the digit, and then multiply by the radix so many times.
struct Window {
  int digit;  // prime to the radix
  int shifts;
};

// What an addition costs, in shifts, and how a table may be used.
struct WindowRules {
  double addition;
  bool can_negate = true;
  int widest = 5;
  int radix = 2;  // or another prime
};

// The cheapest sliding windows for a positive integer, the highest first.
std::vector<Window> windows_of(const mpz_class& n, const WindowRules& rules);

// The multiples of a base by digits, each made when it is first wanted. The group's operations are
// add(a, b), negative(a), and shifted(a, times), which multiplies by a power of the radix.
template <class Group, class Element>
class DigitTable {
 public:
  DigitTable(const Group& group, const Element& base, int radix)
      : group_(group), radix_(radix), entries_{{1, base}} {}

  Element operator[](int digit) {
    if (digit < 0) return group_.negative((*this)[-digit]);
    if (!entries_.contains(digit)) entries_.emplace(digit, make(digit));
    return entries_.at(digit);
  }

 private:
  Element make(int digit) {
    if (digit == radix_) return group_.shifted((*this)[1], 1);
    if (2 * digit < radix_) return group_.add((*this)[digit - 1], (*this)[1]);
    const Element step = (*this)[radix_];
    return group_.add((*this)[digit - radix_], step);
  }

  const Group& group_;
  int radix_;
  std::map<int, Element> entries_;
};

// n * base, for an n that is not 0.
template <class Group, class Element>
Element multiple_by_windows(const Group& group, const Element& base, const mpz_class& n,
                            const WindowRules& rules) {
  if (n < 0) return group.negative(multiple_by_windows(group, base, -n, rules));
  DigitTable table(group, base, rules.radix);
  const std::vector<Window> windows = windows_of(n, rules);
  Element sum = group.shifted(table[windows.front().digit], windows.front().shifts);
  for (auto next = windows.begin() + 1; next != windows.end(); ++next) {
    sum = group.shifted(group.add(sum, table[next->digit]), next->shifts);
  }
  return sum;
}

// The sum of parts[i] * mapped(base, i), for an endomorphism of the group. The parts share their
// shifts and their table. Some part must not be 0.
template <class Group, class Element>
Element multiply_by_decomposition(const Group& group, const Element& base,
                                  const std::vector<mpz_class>& parts, const WindowRules& rules) {
  std::multimap<int, std::pair<int, int>, std::greater<>> terms;  // by place: a digit and its part
  for (int part = 0; const mpz_class& n : parts) {
    const std::vector<Window> windows = windows_of(abs(n), rules);
    int place = 0;
    for (auto each = windows.rbegin(); each != windows.rend(); ++each) {
      terms.emplace(place += each->shifts, std::pair(sgn(n) * each->digit, part));
    }
    ++part;
  }
  DigitTable table(group, base, rules.radix);
  std::optional<Element> sum;
  int reached = 0;
  for (const auto& [place, term] : terms) {
    const Element image = group.mapped(table[std::abs(term.first)], term.second);
    const Element addend = term.first < 0 ? group.negative(image) : image;
    sum = sum ? group.add(group.shifted(*sum, reached - place), addend) : addend;
    reached = place;
  }
  return group.shifted(sum.value(), reached);
}

}  // namespace pairbatch::pairing
